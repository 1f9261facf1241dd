/* Work that many ask for at once is done by the first, and the others wait for its result. */
#ifndef BASE_SHARED_JOBS_H
#define BASE_SHARED_JOBS_H

#include "base/id.h"
#include "base/list.h"

#include <pthread.h>

/* One asker's part in a job. It starts zeroed. */
typedef struct shared_job {
    id subject; /* jobs are the same if these two are */
    int number;
    struct shared_job *next; /* from the leader on, all who wait */

    struct shared_jobs *leads_in;
    LIST_LINK(shared_job) link;
} shared_job;

typedef struct shared_jobs {
    pthread_mutex_t lock;
    LIST_OF(shared_job) leaders;
} shared_jobs;

/* Returns whether the same job is under way, which this one then follows. Otherwise it leads. */
bool shared_job_follow(shared_jobs *running, shared_job *job);

/* Takes no more followers, so that `next` may be read. It does nothing to an unshared job. */
void shared_job_close(shared_job *job);

#endif
