/* How long an event loop may sleep between its turns. */
#ifndef HTTP_LOOP_SLEEP_H
#define HTTP_LOOP_SLEEP_H

#include "http/loop.h"

/* -1 is until something happens. Unless it returns 0, the next letter will ring the bell. */
int64_t loop_sleep_us(loop *self);

#endif
