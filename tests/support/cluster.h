/* The scratch PostgreSQL cluster that tests/support/with-postgres provides. */
#ifndef TESTS_SUPPORT_CLUSTER_H
#define TESTS_SUPPORT_CLUSTER_H

#include <stdint.h>
#include <sys/types.h>

/* Runs pg_ctl, such as cluster_control("restart"). It stops the server as a crash would. */
void cluster_control(const char *action);

/* Runs statements in a database, and returns the number that they print. */
int64_t cluster_run(const char *url, const char *statements);

/* Sends a signal to each server process that a store has connected to in a database. */
void cluster_signal_sessions(const char *url, int signal_number);

/* Fails the test unless the store's totals agree with its rows, and nothing has deadlocked. */
void cluster_check(const char *url);

/* The process from which all the cluster's others descend. */
pid_t cluster_postmaster(void);

#endif
