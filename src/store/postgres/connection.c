#include "store/postgres/connection.h"

#include "base/big_endian.h"
#include "base/clock.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>

enum {
    TIMEOUT_MS = 5000,
    PATIENT_TIMEOUT_MS = 60 * 60 * 1000,
    BINARY = 1,
};

/*
 * Every statement here is written for an index, and takes its row locks in that index's order. The
 * planner is held to that, or a plan made while a table was small would outlive its excuse.
 */
static const char settings[] = "SET search_path = minesweeper;"
                               "SET default_transaction_isolation = 'read committed';"
                               "SET plan_cache_mode = force_generic_plan;"
                               "SET enable_seqscan = off;"
                               "SET enable_bitmapscan = off;"
                               "SET enable_sort = off;"
                               "SET jit = off";

/* The server gives up before we do, and soon frees the locks of a replica that has gone silent. */
static const char timeouts[] = "SET statement_timeout = '4500ms';"
                               "SET idle_in_transaction_session_timeout = '3s'";
static const char patient_timeouts[] = "SET statement_timeout = 0;"
                                       "SET idle_in_transaction_session_timeout = '5min'";

void pg_fail(pg *db, const char *cause)
{
    if (db->failed)
        return;
    db->failed = true;
    failure_set(&db->why, "%.*s", (int)strcspn(cause, "\n"), cause);
}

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

static void open_connection(pg *db)
{
    /* The URL overrides what comes before it. */
    const char *const keys[] = {"connect_timeout", "fallback_application_name", "dbname",
                                "client_encoding", NULL};
    const char *const values[] = {"5", "minesweeperd", db->url, "UTF8", NULL};

    if (!is_safe_url(db->url)) {
        pg_fail(db,
                "its URL is malformed; percent-encode any @, /, ?, & or % in a name or password");
        return;
    }
    db->handle = PQconnectdbParams(keys, values, true);
    if (PQstatus(db->handle) != CONNECTION_OK || PQsetnonblocking(db->handle, true) != 0) {
        pg_fail(db, db->handle ? PQerrorMessage(db->handle) : "out of memory");
        return;
    }
    PQsetNoticeProcessor(db->handle, ignore_notice, NULL);
    pg_script(db, settings);
    pg_script(db, db->patient ? patient_timeouts : timeouts);
}

/* A server that ends a session says why and then hangs up, and a poll sees the second at once. */
static bool has_hung_up(const pg *db)
{
    struct pollfd socket = {.fd = PQsocket(db->handle), .events = POLLRDHUP};

    return poll(&socket, 1, 0) > 0;
}

void pg_connect(pg *db)
{
    if (db->handle && has_hung_up(db))
        pg_disconnect(db);
    if (!db->handle)
        open_connection(db);
}

void pg_disconnect(pg *db)
{
    PQclear(db->result);
    PQfinish(db->handle);
    db->result = NULL;
    db->handle = NULL;
    db->statement_count = 0;
}

void pg_receive(pg *db)
{
    if (!db->failed && !PQconsumeInput(db->handle))
        pg_fail(db, PQerrorMessage(db->handle));
}

/* Sends and receives until a result can be taken without waiting. */
static bool await_result(pg *db, int64_t deadline_us)
{
    while (!db->failed) {
        int unsent = PQflush(db->handle);

        if (unsent == 0 && !PQisBusy(db->handle))
            return true;

        struct pollfd socket = {PQsocket(db->handle), unsent ? POLLIN | POLLOUT : POLLIN, 0};
        int64_t left_ms = (deadline_us - clock_monotonic_us()) / 1000;
        if (unsent < 0)
            pg_fail(db, PQerrorMessage(db->handle));
        else if (left_ms <= 0)
            pg_fail(db, "the database did not answer in time");
        else if (poll(&socket, 1, (int)left_ms) < 0 && errno != EINTR)
            pg_fail(db, strerror(errno));
        pg_receive(db);
    }
    return false;
}

/* Reads the results of what was just sent, and keeps the last. */
static void collect(pg *db, int sent)
{
    int64_t timeout_ms = db->patient ? PATIENT_TIMEOUT_MS : TIMEOUT_MS;
    int64_t deadline_us = clock_monotonic_us() + timeout_ms * 1000;
    PGresult *result;

    if (!sent)
        pg_fail(db, PQerrorMessage(db->handle));
    while (await_result(db, deadline_us) && (result = PQgetResult(db->handle))) {
        ExecStatusType status = PQresultStatus(result);

        PQclear(db->result);
        db->result = result;
        if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK) {
            const char *cause = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);

            pg_fail(db, cause ? cause : PQresultErrorMessage(result));
        }
    }
}

void pg_script(pg *db, const char *text)
{
    if (!db->failed)
        collect(db, PQsendQuery(db->handle, text));
}

/* Writes the name under which the server knows a statement. */
static void prepare(pg *db, const char *text, char name[static 8])
{
    size_t number = 0;

    while (number < db->statement_count && db->texts[number] != text)
        number++;
    (void)snprintf(name, 8, "s%u", (uint8_t)number);
    if (number == PG_STATEMENT_LIMIT)
        pg_fail(db, "too many prepared statements");
    if (number == db->statement_count && !db->failed) {
        db->texts[db->statement_count++] = text;
        collect(db, PQsendPrepare(db->handle, name, text, 0, NULL));
    }
}

/* Runs a statement with one encoded value in each buffer, and frees those. */
static int execute(pg *db, const char *text, buffer *encoded, size_t count)
{
    const char *values[PG_VALUE_LIMIT];
    int sizes[PG_VALUE_LIMIT];
    int formats[PG_VALUE_LIMIT];
    char name[8];

    for (size_t i = 0; i < count; i++) {
        values[i] = buffer_text(&encoded[i]);
        sizes[i] = (int)encoded[i].size;
        formats[i] = BINARY;
        if (!values[i])
            pg_fail(db, "out of memory");
    }
    prepare(db, text, name);
    if (!db->failed)
        collect(db,
                PQsendQueryPrepared(db->handle, name, (int)count, values, sizes, formats, BINARY));
    for (size_t i = 0; i < count; i++)
        buffer_free(&encoded[i]);
    return db->failed ? 0 : PQntuples(db->result);
}

int pg_query_values(pg *db, const char *text, const pg_value *values)
{
    buffer encoded[PG_VALUE_LIMIT] = {0};
    size_t count = 0;

    for (; values[count].type != PG_TYPE_NONE; count++)
        pg_value_encode(&encoded[count], &values[count]);
    return execute(db, text, encoded, count);
}

int pg_query_columns(pg *db, const char *text, pg_columns *table)
{
    int rows = table->rows > 0 ? execute(db, text, table->columns, table->width) : 0;

    pg_columns_free(table);
    return rows;
}

int64_t pg_number(const pg *db, int row, int column)
{
    if (db->failed)
        return 0;

    size_t width = (size_t)PQgetlength(db->result, row, column);
    return width <= 8 ? (int64_t)big_endian_read(PQgetvalue(db->result, row, column), width) : 0;
}

id pg_id(const pg *db, int row, int column)
{
    id game = {0};

    if (PQgetlength(db->result, row, column) == sizeof game.bytes)
        memcpy(game.bytes, PQgetvalue(db->result, row, column), sizeof game.bytes);
    return game;
}

void pg_begin(pg *db)
{
    if (PQtransactionStatus(db->handle) == PQTRANS_IDLE)
        pg_script(db, "BEGIN");
}

bool pg_end(pg *db)
{
    if (PQtransactionStatus(db->handle) == PQTRANS_INTRANS)
        pg_script(db, "COMMIT");
    PQclear(db->result);
    db->result = NULL;
    if (!db->failed)
        return true;
    pg_disconnect(db);
    db->failed = false;
    return false;
}
