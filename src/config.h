/* The command line and the environment. */
#ifndef CONFIG_H
#define CONFIG_H

#include "base/failure.h"

#include <stdio.h>

typedef enum command {
    COMMAND_SERVE,
    COMMAND_BACKUP,
    COMMAND_CHECK,
    COMMAND_SALVAGE,
    COMMAND_COPY,
    COMMAND_HEALTH,
    COMMAND_HELP,
    COMMAND_VERSION,
} command;

/* Its strings point into the arguments or the environment. A choice is its name's index. */
typedef struct config {
    command command;
    const char *file; /* that backup or salvage writes */
    const char *copy_to;

    const char *host;
    int port;
    int threads;
    const char *db;
    int sync_full;
    int language;
    int default_game;
    int game_ttl_s;
    int max_games;
    int max_db_mb;
    int cache_mb;
    int max_records;
    double max_record_speed;
    int accounts;
    int max_accounts;
    int analysis;
    int utc_offset_minutes;
    int rate_limit;
    const char *trusted_proxies;
    const char *cors_origins;
    const char *admin_token;
    int web_fonts;
    int log_level;
    int access_log;
} config;

/* An option on the command line wins over its variable, and that over its default. */
bool config_read(config *settings, int argc, char **argv, failure *why);

/* They may be misspelt. Or they may be another program's, so they are no reason to stop. */
void config_warn_of_unknown_variables(void);

void config_print_help(FILE *out);

#endif
