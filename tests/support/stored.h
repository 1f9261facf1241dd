/* The database of the fixture's daemon, seen from outside, whichever kind it is. */
#ifndef TESTS_SUPPORT_STORED_H
#define TESTS_SUPPORT_STORED_H

#include <stdbool.h>
#include <stdint.h>

bool stored_is_postgres(void);

/* Runs statements that name tables without their schema. Returns the number that they select. */
int64_t stored_run(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Counts so many bytes towards --max-db-mb, as if of rows that may never go. */
void stored_add_ballast(int bytes);

/*
 * Has the database run a statement after each row of an event such as "INSERT ON games", inside
 * the daemon's own transaction. There is one trigger at a time.
 */
void stored_add_trigger(const char *event, const char *statement);
void stored_drop_trigger(void);

#endif
