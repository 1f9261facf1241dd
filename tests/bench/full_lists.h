/* Lists of records at their default length. */
#ifndef TESTS_BENCH_FULL_LISTS_H
#define TESTS_BENCH_FULL_LISTS_H

#include "support/daemon.h"
#include "support/rig.h"

enum {
    FULL_LIST = 10000
};

/* Opens the database of a stopped daemon, with room for all that is put there. */
rig *full_lists_open(const char *db);

/*
 * Fills the first `difficulties` lists with times spread over the minute from `fastest_ms`. One
 * record in a hundred is the player x's.
 */
void full_lists_fill(rig *stored, size_t difficulties, int64_t fastest_ms);

/* Restarts a daemon with all its lists so filled. */
void full_lists_restart_with(test_daemon *server, int64_t fastest_ms);

#endif
