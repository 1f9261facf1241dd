/* minesweeperd: joins the layers together, and runs them until a signal says to stop. */
#include "api/api.h"
#include "api/request/json_parse.h"
#include "base/log.h"
#include "config.h"
#include "damage.h"
#include "stop_signals.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>

enum {
    EXIT_BAD_OPTION = 2,
    EXIT_DAMAGED = 3,
    EXPIRY_DELAY_MS = 5 * 60 * 1000, /* time enough to notice a wrong clock, and stop */
    /* The port is closed during a stop, and one client can queue minutes of the solver's work. */
    WORK_AT_STOP_MS = 5000,
};

static const int64_t mebibyte = (int64_t)1024 * 1024;

static http_options http_options_of(const config *settings)
{
    return (http_options){
        .host = settings->host,
        .port = settings->port,
        .threads = settings->threads,
        .rate_limit = settings->rate_limit,
        /* Games idle for an hour give way, so those that one client abandons fill half at most. */
        .creations_per_hour = settings->max_games < 4 ? 1 : settings->max_games / 4,
        .trusted_proxies = settings->trusted_proxies,
        .cors_origins = settings->cors_origins,
        .access_log = settings->access_log,
    };
}

static sessions_options sessions_options_of(const config *settings)
{
    store_options storage = {
        .location = settings->db,
        .sync_full = settings->sync_full,
        .game_ttl_ms = (int64_t)settings->game_ttl_s * 1000,
        .expiry_delay_ms = EXPIRY_DELAY_MS,
        .max_games = settings->max_games,
        .max_bytes = settings->max_db_mb * mebibyte,
    };

    return (sessions_options){
        .store = storage,
        .cache_bytes = (size_t)(settings->cache_mb * mebibyte),
        .workers = settings->threads + 1, /* no client may have them all */
        .max_accounts = settings->max_accounts,
        .max_records = settings->max_records,
        .max_record_speed = settings->max_record_speed,
        .utc_offset_minutes = settings->utc_offset_minutes,
    };
}

static api_options api_options_of(const config *settings)
{
    return (api_options){
        .language = settings->language,
        .default_game = (game_kind)settings->default_game,
        .admin_token = settings->admin_token,
        .web_fonts = settings->web_fonts,
        .analysis = settings->analysis,
        .accounts = (accounts_mode)settings->accounts,
        .max_accounts = settings->max_accounts,
        .utc_offset_minutes = settings->utc_offset_minutes,
    };
}

typedef struct opening {
    sessions_options options;
    sessions *games;
    failure *why;
} opening;

static void open_games(void *context)
{
    opening *asked = context;

    asked->games = sessions_open(&asked->options, asked->why);
}

static void announce_and_wait(const http_server *server)
{
    if (printf("listening on %s\n", http_server_url(server)) < 0 || fflush(stdout) != 0)
        log_event(LOG_LEVEL_WARN, "cannot write to standard output");
    log_event(LOG_LEVEL_INFO, "started", LOG_TEXT("version", MINESWEEPERD_VERSION),
              LOG_TEXT("url", http_server_url(server)));

    const char *received = stop_signals_wait();
    log_event(LOG_LEVEL_INFO, "stopping", LOG_TEXT("signal", received));
}

static bool serve(const config *settings, failure *why)
{
    http_options listening = http_options_of(settings);
    opening opened = {.options = sessions_options_of(settings), .why = why};

    config_warn_of_unknown_variables();

    /* First, because opening the database may migrate it, under the server that has the port. */
    if (!http_can_listen(&listening, why))
        return false;

    http_grow_descriptor_table();
    json_parse_init();
    stop_signals_block();
    stop_signals_guard(open_games, &opened);
    if (!opened.games)
        return false;

    api service = {.options = api_options_of(settings), .games = opened.games};
    http_application application = api_application(&service);
    http_server *server = http_server_start(&listening, &application, why);
    if (server) {
        announce_and_wait(server);
        pool_set_deadline(sessions_workers(service.games), WORK_AT_STOP_MS);
        http_server_stop(server);
    }
    sessions_close(service.games);
    return server != NULL;
}

static void show_copy_progress(int64_t done, int64_t total)
{
    (void)fprintf(stderr, "copied %" PRId64 " of %" PRId64 " games\n", done, total);
}

static bool run(const config *settings, bool *is_damaged, failure *why)
{
    switch (settings->command) {
    case COMMAND_SERVE:
        return serve(settings, why);
    case COMMAND_BACKUP:
        return store_backup(settings->db, settings->file, why);
    case COMMAND_CHECK:
        if (!damage_check(settings->db, is_damaged, why))
            return false;
        break;
    case COMMAND_SALVAGE:
        if (!damage_salvage(settings->db, settings->file, why))
            return false;
        break;
    case COMMAND_COPY:
        return store_copy(settings->db, settings->copy_to, show_copy_progress, why);
    case COMMAND_HEALTH:
        return http_check_health(settings->host, settings->port, "/readyz", why);
    case COMMAND_HELP:
        config_print_help(stdout);
        break;
    case COMMAND_VERSION:
        (void)puts("minesweeperd " MINESWEEPERD_VERSION);
        break;
    }
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           failure_set(why, "cannot write to standard output");
}

static bool read_settings(config *settings, int argc, char **argv, failure *why)
{
    if (!config_read(settings, argc, argv, why))
        return false;

    http_options listening = http_options_of(settings);
    return settings->command != COMMAND_SERVE || http_options_check(&listening, why);
}

static int fail(int status, const failure *why)
{
    (void)fprintf(stderr, "minesweeperd: %s\n", why->text);
    return status;
}

int main(int argc, char **argv)
{
    config settings;
    failure why;
    bool is_damaged = false;

    if (!read_settings(&settings, argc, argv, &why))
        return fail(EXIT_BAD_OPTION, &why);

    /* A closed socket and a file at its size limit are errors to handle, not reasons to die. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    log_set_level((log_level)settings.log_level);
    if (!run(&settings, &is_damaged, &why))
        return fail(EXIT_FAILURE, &why);
    return is_damaged ? EXIT_DAMAGED : EXIT_SUCCESS;
}
