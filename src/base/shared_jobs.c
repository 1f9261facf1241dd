#include "base/shared_jobs.h"

bool shared_job_follow(shared_jobs *running, shared_job *job)
{
    pthread_mutex_lock(&running->lock);
    shared_job *leader = running->leaders.first;
    while (leader && !(leader->number == job->number && id_equal(&leader->subject, &job->subject)))
        leader = leader->link.next;
    if (leader) {
        job->next = leader->next;
        leader->next = job;
    } else {
        job->leads_in = running;
        LIST_APPEND(&running->leaders, job, link);
    }
    pthread_mutex_unlock(&running->lock);
    return leader != NULL;
}

void shared_job_close(shared_job *job)
{
    shared_jobs *running = job->leads_in;

    if (!running)
        return;
    pthread_mutex_lock(&running->lock);
    LIST_REMOVE(&running->leaders, job, link);
    pthread_mutex_unlock(&running->lock);
}
