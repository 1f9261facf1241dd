#include "sql/postgres_link.h"

#include "base/clock.h"
#include "base/container.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>

enum {
    PROMPT_TIMEOUT_MS = 5000,
    PATIENT_TIMEOUT_MS = 60 * 60 * 1000,
};

/*
 * Every statement is written for an index, and takes its row locks in that index's order. The
 * planner is held to that, or a plan made while a table was small would outlive its excuse.
 */
static const char settings[] = "SET search_path = minesweeper;"
                               "SET default_transaction_isolation = 'read committed';"
                               "SET plan_cache_mode = force_generic_plan;"
                               "SET enable_seqscan = off;"
                               "SET enable_bitmapscan = off;"
                               "SET enable_sort = off;"
                               "SET enable_hashjoin = off;"
                               "SET enable_mergejoin = off;"
                               "SET jit = off";

/* The server gives up before we do, and soon frees the locks of a replica that has gone silent. */
static const char *const timeouts[] = {
    [SQL_PROMPT] = "SET lock_timeout = '1s';"
                   "SET statement_timeout = '4500ms';"
                   "SET idle_in_transaction_session_timeout = '3s'",
    [SQL_PATIENT] = "SET lock_timeout = 0;"
                    "SET statement_timeout = 0;"
                    "SET idle_in_transaction_session_timeout = '5min'",
};

PGconn *sql_postgres_handle(const sql *db)
{
    const postgres_link *link = db->handle;

    return link ? link->connection : NULL;
}

/* Keeps the first line: the others are hints, or quote the statement. */
static void fail(sql *db, sql_state state, const char *cause)
{
    sql_fail(db, state, "%.*s", (int)strcspn(cause, "\n"), cause);
}

/* A lost connection outweighs whatever went wrong before it. */
static void lose(sql *db, const char *cause)
{
    fail(db, SQL_UNAVAILABLE, cause);
    db->state = SQL_UNAVAILABLE;
}

/* ---- Waiting ---- */

void sql_postgres_receive(sql *db)
{
    if (db->state != SQL_UNAVAILABLE && !PQconsumeInput(sql_postgres_handle(db)))
        lose(db, PQerrorMessage(sql_postgres_handle(db)));
}

/* Sends and receives until a result can be taken without waiting. */
static bool await_result(sql *db, int64_t deadline_us)
{
    PGconn *connection = sql_postgres_handle(db);

    while (db->state != SQL_UNAVAILABLE) {
        int unsent = PQflush(connection);

        if (unsent == 0 && !PQisBusy(connection))
            return true;

        struct pollfd socket = {PQsocket(connection), unsent ? POLLIN | POLLOUT : POLLIN, 0};
        int64_t left_ms = (deadline_us - clock_monotonic_us()) / 1000;
        if (unsent < 0)
            lose(db, PQerrorMessage(connection));
        else if (left_ms <= 0)
            lose(db, "the database did not answer in time");
        else if (poll(&socket, 1, (int)left_ms) < 0 && errno != EINTR)
            lose(db, strerror(errno));
        sql_postgres_receive(db);
    }
    return false;
}

static sql_state state_after(const char *sqlstate)
{
    static const struct {
        const char *prefix;
        sql_state state;
    } classes[] = {
        {"08", SQL_UNAVAILABLE},  /* the connection */
        {"25", SQL_UNAVAILABLE},  /* a server that only reads, or a session that it has ended */
        {"53", SQL_UNAVAILABLE},  /* no disk or memory */
        {"57P", SQL_UNAVAILABLE}, /* shutting down */
        {"58", SQL_UNAVAILABLE},  /* the system */
        {"XX", SQL_DAMAGED},
    };

    for (size_t i = 0; sqlstate && i < COUNT_OF(classes); i++) {
        if (strncmp(sqlstate, classes[i].prefix, strlen(classes[i].prefix)) == 0)
            return classes[i].state;
    }
    return sqlstate ? SQL_REJECTED : SQL_UNAVAILABLE;
}

PGresult *postgres_link_collect(sql *db, int was_sent)
{
    const postgres_link *link = db->handle;
    int64_t timeout_ms = link->patience == SQL_PATIENT ? PATIENT_TIMEOUT_MS : PROMPT_TIMEOUT_MS;
    int64_t deadline_us = clock_monotonic_us() + timeout_ms * 1000;
    PGresult *last = NULL;

    if (!was_sent)
        lose(db, PQerrorMessage(link->connection));
    for (PGresult *result;
         await_result(db, deadline_us) && (result = PQgetResult(link->connection));) {
        ExecStatusType status = PQresultStatus(result);

        PQclear(last);
        last = result;
        if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK) {
            const char *cause = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);

            fail(db, state_after(PQresultErrorField(result, PG_DIAG_SQLSTATE)),
                 cause ? cause : PQresultErrorMessage(result));
        }
    }
    if (!db->state)
        return last;
    PQclear(last);
    return NULL;
}

/* ---- Connecting ---- */

/*
 * libpq quotes a URL that it cannot parse. It also takes a password with a bare @, / or ? in it for
 * part of a host, port or user, and quotes those.
 */
static bool is_safe_url(const char *url)
{
    const char *authority = strstr(url, "://") + strlen("://");
    const char *last_at = strrchr(authority, '@');

    if (last_at && last_at != authority + strcspn(authority, "@/?"))
        return false;

    PQconninfoOption *options = PQconninfoParse(url, NULL);
    bool parsed = options != NULL;
    PQconninfoFree(options);
    return parsed;
}

static void ignore_notice(void *context, const char *message)
{
    (void)context;
    (void)message;
}

static void open_link(sql *db, const char *url, sql_patience patience)
{
    /* The URL overrides what comes before it. */
    const char *const keys[] = {"connect_timeout", "fallback_application_name", "dbname",
                                "client_encoding", NULL};
    const char *const values[] = {"5", "minesweeperd", url, "UTF8", NULL};

    if (!is_safe_url(url)) {
        lose(db, "its URL is malformed; percent-encode any @, /, ?, & or % in a name or password");
        return;
    }

    postgres_link *link = malloc(sizeof *link);
    *db = (sql){.driver = &sql_postgres_driver, .handle = link};
    if (link)
        *link = (postgres_link){PQconnectdbParams(keys, values, true), patience, 0};

    PGconn *connection = sql_postgres_handle(db);
    if (PQstatus(connection) != CONNECTION_OK || PQsetnonblocking(connection, true) != 0) {
        lose(db, connection ? PQerrorMessage(connection) : "out of memory");
        return;
    }
    PQsetNoticeProcessor(connection, ignore_notice, NULL);
    sql_script(db, settings);
    sql_script(db, timeouts[patience]);
    if (db->state)
        db->state = SQL_UNAVAILABLE; /* without its settings it must not be used again */
}

/* A server that ends a session says why and then hangs up, and a poll sees the second at once. */
static bool has_hung_up(const sql *db)
{
    struct pollfd socket = {.fd = PQsocket(sql_postgres_handle(db)), .events = POLLRDHUP};

    return poll(&socket, 1, 0) > 0;
}

void sql_connect_postgres(sql *db, const char *url, sql_patience patience)
{
    if (db->handle && has_hung_up(db))
        sql_close(db);
    if (!db->handle)
        open_link(db, url, patience);
}
