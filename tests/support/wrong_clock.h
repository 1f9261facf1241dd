/* Setting the clock that the fixture's daemon goes by: the system's, or else PostgreSQL's. */
#ifndef TESTS_SUPPORT_WRONG_CLOCK_H
#define TESTS_SUPPORT_WRONG_CLOCK_H

enum {
    DAY_S = 24 * 60 * 60
};

/* Restarts it, with the options that it has, that far ahead of the true time. */
void restart_with_clock(int seconds);

/* The options of a server whose days end at midnight in Seoul. */
#define SEOUL "--utc-offset", "+09:00"

/* Restarts it so long before Sunday 2027-01-31 ends there, and with it a week and a month. */
void restart_before_midnight(int seconds);

#endif
