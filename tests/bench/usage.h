/* What a process has used, as Linux tells it. */
#ifndef TESTS_BENCH_USAGE_H
#define TESTS_BENCH_USAGE_H

#include "support/daemon.h"

#include <sys/types.h>

/* User and system time, over all its threads. */
double usage_cpu_seconds(pid_t pid);

/* The same with its children, living and dead, to the nearest clock tick of each. */
double usage_family_cpu_seconds(pid_t pid);

/* That of a daemon and, if its database is in the scratch cluster, of the whole cluster. */
double usage_server_cpu_seconds(const test_daemon *server);

double usage_resident_bytes(pid_t pid);

/* For how long a virtual machine's host has kept its cores waiting, all together. */
double usage_stolen_seconds(void);

#endif
