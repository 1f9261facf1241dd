#include "http/mailbox.h"

#include "base/wakeups.h"

#include <sched.h>
#include <sys/eventfd.h>
#include <unistd.h>

bool mailbox_init(mailbox *box)
{
    *box = (mailbox){
        .bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .end = &box->first,
    };
    return box->bell >= 0;
}

void mailbox_free(mailbox *box)
{
    /* The last letter can be opened before its sender has finished ringing. */
    while (box->ringers > 0)
        sched_yield();
    if (box->bell >= 0)
        close(box->bell);
    pthread_mutex_destroy(&box->lock);
}

static void ring(void *sleeper)
{
    mailbox *box = sleeper;

    (void)eventfd_write(box->bell, 1); /* fails only if it has rung 2^64 times unheard */
    box->ringers--;
}

void mailbox_post(mailbox *box, letter *mail)
{
    mail->next = NULL;
    pthread_mutex_lock(&box->lock);
    *box->end = mail;
    box->end = &mail->next;
    bool must_ring = box->owner_sleeps;
    if (must_ring) {
        box->owner_sleeps = false;
        box->ringers++;
    }
    pthread_mutex_unlock(&box->lock);

    /* Outside the lock, which the owner will want as soon as it wakes. */
    if (must_ring && !wakeups_send(ring, box))
        box->ringers--;
}

bool mailbox_may_sleep(mailbox *box)
{
    pthread_mutex_lock(&box->lock);
    bool is_empty = box->first == NULL;
    box->owner_sleeps = is_empty;
    pthread_mutex_unlock(&box->lock);
    return is_empty;
}

void mailbox_open_all(mailbox *box, bool rang)
{
    eventfd_t rings;

    if (rang)
        (void)eventfd_read(box->bell, &rings);
    pthread_mutex_lock(&box->lock);
    letter *mail = box->first;
    box->first = NULL;
    box->end = &box->first;
    box->owner_sleeps = false;
    pthread_mutex_unlock(&box->lock);

    while (mail) {
        letter *next = mail->next; /* opening may free the letter, or post it again */

        mail->open(mail);
        mail = next;
    }
}
