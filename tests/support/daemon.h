/*
 * The real daemon, named by $MINESWEEPERD, on a free port and a new database:
 *
 *     test_daemon *server = daemon_start(&(daemon_options){.args = LIST("--lang", "ko")});
 *     assert_json(client_post(server->client, API "/start", "{}"), "{'status':'ready'}");
 *     daemon_stop(server);
 *
 * The database is a SQLite file or, when $MINESWEEPER_TEST_POSTGRES holds a URL, a new database in
 * that cluster. Its time zone is one where it is about noon, so no day ends during a test. These
 * settings are passed in the environment, so options override them.
 *
 * Its games' keys are known (tests/preload/known_keys.c), so a test meets the same boards in every
 * run. No two starts of a daemon in one test share a key.
 */
#ifndef TESTS_SUPPORT_DAEMON_H
#define TESTS_SUPPORT_DAEMON_H

#include "support/client.h"
#include "support/process.h"

/* For `env`: the daemon's own time zone, in place of the one at noon. */
#define DEFAULT_ZONE "MINESWEEPER_UTC_OFFSET="

/* For `env`: every unseeded game has a key of zeros. */
#define SAME_KEY "FIRST_KEY=0"

typedef struct daemon_options {
    const char *program; /* in place of $MINESWEEPERD */
    const char *const *args;
    const char *const *env; /* NAME=VALUE */
    const char *db;         /* in place of a new one; a relative path lies in `folder` */
    void (*prepare)(void);  /* runs in the new process, to set a resource limit, say */
    int clock_shift_s;      /* how far its wall clock is ahead */
} daemon_options;

typedef struct test_daemon {
    process *process; /* the latest start's: its pid, status and standard error */
    client *client;   /* for the test's main thread; it follows a restart to the new port */
    int port;
    char url[SCRATCH_PATH_SIZE];
    char db[SCRATCH_PATH_SIZE];
    char folder[SCRATCH_PATH_SIZE]; /* where it runs */
    daemon_options options;         /* as given, not copied; change them before a restart */
} test_daemon;

/* Returns once it is listening. `options` may be NULL. */
test_daemon *daemon_start(const daemon_options *options);

/* Terminates it if it is running, and frees it. Every daemon must be stopped, or the run fails. */
void daemon_stop(test_daemon *server);

/* Sends SIGTERM. Anything but exit status 0 without a sanitizer's report fails the test. */
void daemon_terminate(test_daemon *server);

/* kill -9. Fails the test if the daemon had ended by itself. */
void daemon_kill(test_daemon *server);

/* Terminates it if it is running, and starts it on the same database and a new free port. */
void daemon_restart(test_daemon *server);

/* Opens `count` connections and pauses the daemon. After SIGCONT it reads them all at once. */
void daemon_open_and_pause(const test_daemon *server, wire **callers, int count);

/* Opens `count` connections, on all of which the daemon then finds the request waiting at once. */
void daemon_send_at_once(const test_daemon *server, const client_request *request, wire **callers,
                         int count);

/* Its standard error since the latest start, valid until the next call on the daemon. */
const char *daemon_log(test_daemon *server);

/* Runs a command that ends by itself, in a new folder, on a free port. The caller frees it. */
process *daemon_run(const daemon_options *options);

/* The program's path. */
const char *daemon_program(void);

#endif
