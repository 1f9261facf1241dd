#include "config.h"

#include "api/reply/messages.h"
#include "api/reply/names.h"
#include "base/calendar.h"
#include "base/container.h"
#include "base/log.h"
#include "game/snapshot.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#define VARIABLE_PREFIX "MINESWEEPER_"

enum {
    SOURCE_SIZE = 48, /* of an option's or a variable's name */
    MAX_THREADS = 256,
    MAX_CACHE_MB = SIZE_MAX > UINT32_MAX ? 1024 * 1024 : 4095, /* its bytes must fit a size_t */
};

typedef struct option option;

/* Reads `text` into the option's member. `source` is the option or variable that gave it. */
typedef bool option_reader(const option *spec, const char *source, const char *text, void *member,
                           failure *why);

struct option {
    const char *name;
    const char *argument; /* as --help shows it; NULL for a switch */
    const char *fallback; /* NULL leaves the member zero */
    const char *help;
    size_t offset;
    option_reader *read;
    int least, most;
    const char *const *choices;
};

static bool read_text(const option *spec, const char *source, const char *text, void *member,
                      failure *why)
{
    if (!text[0] && spec->fallback)
        return failure_set(why, "%s must not be empty", source);
    *(const char **)member = text[0] ? text : NULL;
    return true;
}

static bool read_integer(const option *spec, const char *source, const char *text, void *member,
                         failure *why)
{
    char *end;

    errno = 0;
    long value = strtol(text, &end, 10);
    if (end == text || *end || errno || value < spec->least || value > spec->most)
        return failure_set(why, "%s must be a whole number from %d to %d, not \"%s\"", source,
                           spec->least, spec->most, text);
    *(int *)member = (int)value;
    return true;
}

static bool read_choice(const option *spec, const char *source, const char *text, void *member,
                        failure *why)
{
    char names[128] = "";

    for (int choice = 0; spec->choices[choice]; choice++) {
        size_t used = strlen(names);

        *(int *)member = choice;
        if (strcasecmp(text, spec->choices[choice]) == 0)
            return true;
        (void)snprintf(names + used, sizeof names - used, "%s%s", used > 0 ? ", " : "",
                       spec->choices[choice]);
    }
    return failure_set(why, "%s must be one of %s, not \"%s\"", source, names, text);
}

static bool read_switch(const option *spec, const char *source, const char *text, void *member,
                        failure *why)
{
    static const char *const words[] = {"off", "on", "false", "true", "no", "yes", "0", "1"};

    (void)spec;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        *(int *)member = (int)(i % 2);
        if (strcasecmp(text, words[i]) == 0)
            return true;
    }
    return failure_set(why, "%s must be on or off, not \"%s\"", source, text);
}

static bool read_speed(const option *spec, const char *source, const char *text, void *member,
                       failure *why)
{
    char *end;
    double speed = strtod(text, &end);

    (void)spec;
    if (strcasecmp(text, "off") != 0 && (*end || !isfinite(speed) || speed <= 0))
        return failure_set(why, "%s must be a number above 0, or off, not \"%s\"", source, text);
    *(double *)member = speed;
    return true;
}

static bool read_offset(const option *spec, const char *source, const char *text, void *member,
                        failure *why)
{
    (void)spec;
    return calendar_parse_offset(span_of(text), member) ||
           failure_set(why, "%s must be an offset such as +09:00 or -05:00, not \"%s\"", source,
                       text);
}

static const char *const sync_names[] = {"normal", "full", NULL};

#define INTO(member, reader) .offset = offsetof(config, member), .read = (reader)
#define INTEGER(member, low, high) INTO(member, read_integer), .least = (low), .most = (high)
#define CHOICE(member, names) INTO(member, read_choice), .choices = (names)

static const option options[] = {
    {"host", "ADDRESS", "127.0.0.1", "where to listen", INTO(host, read_text)},
    {"port", "PORT", "8080", "0 picks a free one", INTEGER(port, 0, 65535)},
    {"db", "WHERE", "minesweeper.db", "a SQLite file, :memory: or a postgresql:// URL",
     INTO(db, read_text)},
    {"sync", "MODE", "normal", "SQLite: normal survives a crash, full a power cut too",
     CHOICE(sync_full, sync_names)},
    {"threads", "N", NULL, "event loops (default: the cores available)",
     INTEGER(threads, 1, MAX_THREADS)},
    {"lang", "TAG", "en", "the language for a client that names no known one",
     CHOICE(language, language_tags)},
    {"default-game", "GAME", "minesweeper", "what a bare /start begins: minesweeper or number",
     CHOICE(default_game, game_kind_names)},
    {"game-ttl", "SECONDS", "604800", "how long a game is kept after its start or last move",
     INTEGER(game_ttl_s, 1, INT_MAX)},
    {"max-games", "N", "1000000", "games stored, not counting those kept for a best time",
     INTEGER(max_games, 1, INT_MAX)},
    {"max-db-mb", "MB", "4096", "space for games, history, leaderboards and challenges",
     INTEGER(max_db_mb, 1, INT_MAX)},
    {"cache-mb", "MB", "256", "memory for games; 0 keeps only those in use",
     INTEGER(cache_mb, 0, MAX_CACHE_MB)},
    {"max-records", "N", "10000", "records in each list", INTEGER(max_records, 1, INT_MAX)},
    {"max-record-speed", "N", "off", "3BV a second above which a win is no record",
     INTO(max_record_speed, read_speed)},
    {"accounts", "MODE", "open", "open, admin (only the admin makes them) or off",
     CHOICE(accounts, accounts_mode_names)},
    {"max-accounts", "N", "1000000", "accounts stored", INTEGER(max_accounts, 1, INT_MAX)},
    {"utc-offset", "+HH:MM", "+00:00", "where days, weeks and months begin",
     INTO(utc_offset_minutes, read_offset)},
    {"analysis", "on|off", "on", "off: /analyze is refused", INTO(analysis, read_switch)},
    {"rate-limit", "N", "200", "requests a second for each client; 0 is off",
     INTEGER(rate_limit, 0, 1000000)},
    {"trusted-proxy", "LIST", NULL, "addresses or CIDRs whose X-Forwarded-For is believed",
     INTO(trusted_proxies, read_text)},
    {"cors-origin", "LIST", "*", "origins whose pages may call the API",
     INTO(cors_origins, read_text)},
    {"admin-token", "TOKEN", NULL, "opens moderation, and guards /metrics",
     INTO(admin_token, read_text)},
    {"web-fonts", "on|off", "on", "off: the page asks no other host for anything",
     INTO(web_fonts, read_switch)},
    {"log-level", "LEVEL", "info", "debug, info, warn or error",
     CHOICE(log_level, log_level_names)},
    {"access-log", NULL, NULL, "log one line a request", INTO(access_log, read_switch)},
    {"to", "URL", NULL, "for copy: the PostgreSQL database to fill", INTO(copy_to, read_text)},
};

static const char *const command_names[] = {
    [COMMAND_BACKUP] = "backup", [COMMAND_CHECK] = "check",   [COMMAND_SALVAGE] = "salvage",
    [COMMAND_COPY] = "copy",     [COMMAND_HEALTH] = "health",
};

void config_print_help(FILE *out)
{
    (void)fputs(
        "Usage: minesweeperd [OPTION]...                 serve Minesweeper over HTTP\n"
        "       minesweeperd backup FILE [OPTION]...     copy a SQLite --db, even in use\n"
        "       minesweeperd check [OPTION]...           read every game; exit 3 on damage\n"
        "       minesweeperd salvage FILE [OPTION]...    rescue a damaged SQLite --db\n"
        "       minesweeperd copy --to URL [OPTION]...   move a SQLite --db to PostgreSQL\n"
        "       minesweeperd health [OPTION]...          exit 0 if the server is ready\n\n",
        out);
    for (const option *spec = options; spec < options + COUNT_OF(options); spec++) {
        int width = fprintf(out, "  --%s %s", spec->name, spec->argument ? spec->argument : "");

        (void)fprintf(out, "%*s%s", 24 - width, "", spec->help);
        if (spec->fallback)
            (void)fprintf(out, " (default: %s)", spec->fallback);
        (void)fputc('\n', out);
    }
    (void)fputs("  --help, --version\n\n"
                "Each option is also a variable: --game-ttl is MINESWEEPER_GAME_TTL.\n",
                out);
}

/* The index of the option that a word such as --port or --port=80 names; past the last if none. */
static size_t find_option(const char *word)
{
    span name = {word, strcspn(word, "=")};
    size_t index = span_skip(&name, "--") ? 0 : COUNT_OF(options);

    while (index < COUNT_OF(options) && !span_equals(name, options[index].name))
        index++;
    return index;
}

/* Repeats only the start of the word: a value that is joined to it may be a secret. */
static bool refuse_word(const char *what, const char *word, const char *advice, failure *why)
{
    int length = (int)strcspn(word, "=: ");

    if (!word[length])
        return failure_set(why, "%s \"%s\" (%s)", what, word, advice);
    return failure_set(why, "%s \"%.*s…\" (%s)", what, length + 1, word, advice);
}

/* Notes the option at argv[*at] in `given`, and moves past its value. */
static bool take_option(int argc, char **argv, int *at, const char **given, failure *why)
{
    const char *word = argv[*at];
    size_t length = strcspn(word, "=");
    size_t index = find_option(word);

    if (index == COUNT_OF(options))
        return refuse_word("unknown option", word, "see --help", why);

    if (!options[index].argument && word[length])
        return failure_set(why, "--%s takes no value", options[index].name);
    if (!options[index].argument)
        given[index] = "on";
    else if (word[length])
        given[index] = word + length + 1;
    else if (*at + 1 < argc && strncmp(argv[*at + 1], "--", 2) != 0)
        given[index] = argv[++*at];
    else
        return failure_set(why, "%s needs a value", word);
    return true;
}

static bool lacks_file(const config *settings)
{
    return (settings->command == COMMAND_BACKUP || settings->command == COMMAND_SALVAGE) &&
           !settings->file;
}

static bool take_word(config *settings, const char *word, failure *why)
{
    if (lacks_file(settings)) {
        settings->file = word;
        return true;
    }
    if (settings->command != COMMAND_SERVE)
        return refuse_word("unexpected argument", word,
                           settings->command == COMMAND_HEALTH ? "see --help"
                                                               : "name the database with --db",
                           why);
    for (command named = COMMAND_BACKUP; named <= COMMAND_HEALTH; named++) {
        if (strcmp(word, command_names[named]) == 0) {
            settings->command = named;
            return true;
        }
    }
    return refuse_word("unknown command", word, "see --help", why);
}

static void name_variable(const option *spec, char name[SOURCE_SIZE])
{
    (void)snprintf(name, SOURCE_SIZE, VARIABLE_PREFIX "%s", spec->name);
    for (char *at = name; *at; at++)
        *at = (char)(*at == '-' ? '_' : toupper((unsigned char)*at));
}

static bool settle_option(const option *spec, const char *given, config *settings, failure *why)
{
    char source[SOURCE_SIZE];

    if (given) {
        (void)snprintf(source, sizeof source, "--%s", spec->name);
    } else {
        name_variable(spec, source);
        given = getenv(source);
        /* Compose and systemd often pass a variable that was never set as an empty one. */
        if (!given || !given[0])
            given = spec->fallback;
    }
    return !given || spec->read(spec, source, given, (char *)settings + spec->offset, why);
}

static int available_cores(void)
{
    cpu_set_t cores;

    if (sched_getaffinity(0, sizeof cores, &cores) != 0)
        return 1;
    return CPU_COUNT(&cores) < MAX_THREADS ? CPU_COUNT(&cores) : MAX_THREADS;
}

static bool check_command(const config *settings, failure *why)
{
    if (lacks_file(settings))
        return failure_set(why, "%s needs the FILE to write", command_names[settings->command]);
    if (settings->file && strstr(settings->file, "://"))
        return failure_set(why, "%s writes a FILE, not a URL", command_names[settings->command]);
    if (settings->command == COMMAND_COPY && !settings->copy_to)
        return failure_set(why, "copy needs --to, a postgresql:// URL");
    if (settings->command != COMMAND_COPY && settings->copy_to)
        return failure_set(why, "--to is only for copy");
    return true;
}

bool config_read(config *settings, int argc, char **argv, failure *why)
{
    const char *given[COUNT_OF(options)] = {0};

    *settings = (config){.threads = available_cores()};
    for (int at = 1; at < argc; at++) {
        bool asks_help = strcmp(argv[at], "--help") == 0 || strcmp(argv[at], "-h") == 0;

        if (asks_help || strcmp(argv[at], "--version") == 0) {
            settings->command = asks_help ? COMMAND_HELP : COMMAND_VERSION;
            return true;
        }
        if (!(argv[at][0] == '-' ? take_option(argc, argv, &at, given, why)
                                 : take_word(settings, argv[at], why)))
            return false;
    }
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        if (!settle_option(&options[i], given[i], settings, why))
            return false;
    }
    return check_command(settings, why);
}

static bool is_variable_of_option(const char *name)
{
    char known[SOURCE_SIZE];

    for (size_t i = 0; i < COUNT_OF(options); i++) {
        name_variable(&options[i], known);
        if (strcmp(name, known) == 0)
            return true;
    }
    return false;
}

void config_warn_of_unknown_variables(void)
{
    for (char **setting = environ; *setting; setting++) {
        size_t length = strcspn(*setting, "=: "); /* what follows may be a secret */
        char name[SOURCE_SIZE];

        (void)snprintf(name, sizeof name, "%.*s", (int)length, *setting);
        if (strncmp(name, VARIABLE_PREFIX, strlen(VARIABLE_PREFIX)) == 0 &&
            ((*setting)[length] != '=' || !is_variable_of_option(name)))
            log_event(LOG_LEVEL_WARN, "a variable names no option, and is ignored",
                      LOG_TEXT("variable", name));
    }
}
