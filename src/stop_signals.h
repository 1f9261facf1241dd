/* SIGTERM, SIGINT and SIGHUP, which ask a server to stop. */
#ifndef STOP_SIGNALS_H
#define STOP_SIGNALS_H

/* Keeps them for stop_signals_wait(). Called before any thread starts, so that all inherit it. */
void stop_signals_block(void);

/*
 * Runs `start`. If a signal comes and that is still not done two seconds later, the process exits:
 * a migration, or the wait for its lock, may take an hour, and is as safe to cut short as a move.
 */
void stop_signals_guard(void (*start)(void *context), void *context);

/* Returns the signal's name. */
const char *stop_signals_wait(void);

#endif
