#include "support/daemon.h"

#include "support/database.h"
#include "support/suite.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    MAX_SETTINGS = 32,
    PRELOADS_SIZE = 4 * SCRATCH_PATH_SIZE,
};

const char *daemon_program(void)
{
    const char *program = getenv("MINESWEEPERD");

    require(program, "set MINESWEEPERD to the daemon's absolute path, as `make check` does");
    return program;
}

/* The same for all of a test's daemons, so that they agree on the day. */
static const char *zone_at_noon(void)
{
    static char setting[48];

    if (!*setting) {
        int hour = (int)(time(NULL) / 3600 % 24);

        (void)snprintf(setting, sizeof setting, "MINESWEEPER_UTC_OFFSET=%+03d:00", 12 - hour);
    }
    return setting;
}

/* The shifted clock is only for tests that need it, because it is slower to read. */
static void choose_preloads(char setting[PRELOADS_SIZE], bool shifts_clock)
{
    const char *daemon = daemon_program();
    int folder = (int)(strrchr(daemon, '/') - daemon);

    (void)snprintf(setting, PRELOADS_SIZE,
                   shifts_clock ? "LD_PRELOAD=%.*s/known_keys.so:%.*s/clock_shift.so"
                                : "LD_PRELOAD=%.*s/known_keys.so",
                   folder, daemon, folder, daemon);
}

static process *launch(const daemon_options *options, const char *folder, const char *db)
{
    static atomic_llong launches;
    char preloads[PRELOADS_SIZE];
    char keys[32];
    char shift[32];
    const char *settings[MAX_SETTINGS] = {"MINESWEEPER_PORT=0", zone_at_noon(), preloads, keys,
                                          shift};
    size_t count = 5;
    char *db_setting = NULL;

    choose_preloads(preloads, options->clock_shift_s != 0);
    (void)snprintf(keys, sizeof keys, "FIRST_KEY=%lld", ++launches << 32);
    (void)snprintf(shift, sizeof shift, "CLOCK_SHIFT=%d", options->clock_shift_s);
    if (db) {
        require(asprintf(&db_setting, "MINESWEEPER_DB=%s", db) > 0, "out of memory");
        settings[count++] = db_setting;
    }
    for (const char *const *setting = options->env; setting && *setting; setting++) {
        require(count + 1 < MAX_SETTINGS, "too many environment variables");
        settings[count++] = *setting;
    }
    process *child = process_start(
        &(process_options){.program = options->program ? options->program : daemon_program(),
                           .args = options->args,
                           .env = settings,
                           .folder = folder,
                           .prepare = options->prepare});

    free(db_setting);
    return child;
}

static bool has_announced(process *child)
{
    process_refresh(child);
    require(!child->has_ended, "the daemon ended at its start, with status %d: %s", child->status,
            child->errors);
    return strchr(child->output, '\n') != NULL;
}

static void launch_server(test_daemon *server)
{
    server->process = launch(&server->options, server->folder, server->db);
    eventually(has_announced(server->process));
    require(sscanf(server->process->output, "listening on %255s", server->url) == 1 &&
                strrchr(server->url, ':'),
            "the daemon's first line is %s", server->process->output);
    server->port = (int)strtol(strrchr(server->url, ':') + 1, NULL, 10);
}

test_daemon *daemon_start(const daemon_options *options)
{
    test_daemon *server = allocated(calloc(1, sizeof *server));

    if (options)
        server->options = *options;
    scratch_folder(server->folder);
    if (server->options.db) {
        require(strlen(server->options.db) < sizeof server->db, "the database's name is too long");
        memcpy(server->db, server->options.db, strlen(server->options.db));
    } else {
        database_create(server->folder, server->db);
    }
    launch_server(server);
    server->client = client_open(server->port);
    return server;
}

static void end_with(test_daemon *server, int signal_number, int expected_status)
{
    process_signal(server->process, signal_number);
    int status = process_wait(server->process);

    require(status == expected_status, "the daemon ended with status %d, not %d", status,
            expected_status);
}

void daemon_terminate(test_daemon *server)
{
    client_move(server->client, server->port); /* or the daemon waits for a last request */
    end_with(server, SIGTERM, 0);
}

void daemon_kill(test_daemon *server)
{
    end_with(server, SIGKILL, PROCESS_SIGNALLED + SIGKILL);
}

static void release_process(test_daemon *server)
{
    if (!server->process->has_ended)
        daemon_terminate(server);
    process_free(server->process);
}

void daemon_restart(test_daemon *server)
{
    release_process(server);
    launch_server(server);
    client_move(server->client, server->port);
}

void daemon_stop(test_daemon *server)
{
    release_process(server);
    client_close(server->client);
    if (!server->options.db)
        database_drop(server->db);
    free(server);
}

void daemon_open_and_pause(const test_daemon *server, wire **callers, int count)
{
    /* New connections are let in a few at a time, so each is used once first. */
    for (int i = 0; i < count; i++) {
        callers[i] = wire_open(server->port);
        ck_assert(client_write(callers[i], &(client_request){.target = "/healthz"}));
        assert_status(wire_read_reply(callers[i]), 200);
    }
    process_pause(server->process);
}

void daemon_send_at_once(const test_daemon *server, const client_request *request, wire **callers,
                         int count)
{
    daemon_open_and_pause(server, callers, count);
    for (int i = 0; i < count; i++)
        ck_assert(client_write(callers[i], request));
    process_signal(server->process, SIGCONT);
}

const char *daemon_log(test_daemon *server)
{
    bool had_ended = server->process->has_ended;

    process_refresh(server->process);
    require(server->process->has_ended == had_ended,
            "the daemon has ended by itself, with status %d", server->process->status);
    return server->process->errors;
}

process *daemon_run(const daemon_options *options)
{
    char folder[SCRATCH_PATH_SIZE];

    scratch_folder(folder);
    process *child = launch(options, folder, options->db);

    process_wait(child);
    return child;
}
