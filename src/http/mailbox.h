/* How other threads give work to an event loop. Only a loop that sleeps costs them a syscall. */
#ifndef HTTP_MAILBOX_H
#define HTTP_MAILBOX_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

/* Embedded in whatever it is about. It is in one mailbox at a time, and once. */
typedef struct letter {
    struct letter *next;
    void (*open)(struct letter *self);
} letter;

typedef struct mailbox {
    int bell; /* an eventfd for the owner to poll */
    pthread_mutex_t lock;
    letter *first;
    letter **end;
    bool owner_sleeps;
    atomic_int ringers;
} mailbox;

/* On failure, with errno set, the mailbox may still be freed. */
bool mailbox_init(mailbox *box);
void mailbox_free(mailbox *box);

/* Any thread. */
void mailbox_post(mailbox *box, letter *mail);

/* Whether the owner may sleep: the box is empty, and the next letter will ring the bell. */
bool mailbox_may_sleep(mailbox *box);

/* Opens the letters that are there now, in order. `rang` is whether the bell polled readable. */
void mailbox_open_all(mailbox *box, bool rang);

#endif
