/*
 * What an event loop does between requests, earliest first. It is a skew heap whose links lie in
 * its chores, so adding one cannot fail. A zeroed agenda is empty. For one thread.
 */
#ifndef HTTP_AGENDA_H
#define HTTP_AGENDA_H

#include <stdint.h>

/* Embedded in whatever it is about. It is on one agenda at a time, and once. */
typedef struct chore {
    void (*run)(struct chore *self);
    int64_t due_us;
    struct chore *left, *right;
} chore;

typedef struct agenda {
    chore *first;
    int count;
} agenda;

void agenda_add(agenda *plan, chore *added, int64_t due_us);

/* Removes the first chore and returns it, if it is due by then; otherwise NULL. */
chore *agenda_take(agenda *plan, int64_t by_us);

#endif
