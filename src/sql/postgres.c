/* Statements, rows and transactions over libpq, with values in its binary form. */
#include "sql/postgres_link.h"

#include "base/big_endian.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    BINARY = 1,
    NAME_SIZE = 16,
    NUMERIC_TYPE = 1700,
};

Oid sql_postgres_type(sql_type type)
{
    static const Oid types[] = {
        [SQL_TYPE_INT] = 20,   [SQL_TYPE_BOOL] = 16, [SQL_TYPE_TEXT] = 25,
        [SQL_TYPE_BYTES] = 17, [SQL_TYPE_ID] = 2950, [SQL_TYPE_ARRAY] = 0, /* as it is cast */
    };

    return types[type];
}

void sql_postgres_encode(buffer *out, const sql_value *value)
{
    if (value->type == SQL_TYPE_INT || value->type == SQL_TYPE_BOOL)
        big_endian_add(out, (uint64_t)value->number, value->type == SQL_TYPE_INT ? 8 : 1);
    else if (value->bytes)
        buffer_add(out, value->bytes, (size_t)value->number);
}

static int count_values(const sql_value *values)
{
    int count = 0;

    while (values[count].type != SQL_TYPE_NONE)
        count++;
    return count;
}

/* A statement is known by its name on the server. */
static void *prepare(sql *db, const char *text, const sql_value *values)
{
    postgres_link *link = db->handle;
    int count = count_values(values);
    Oid *types = calloc((size_t)count + 1, sizeof *types);
    char *name = malloc(NAME_SIZE);

    if (types && name) {
        for (int i = 0; i < count; i++)
            types[i] = sql_postgres_type(values[i].type);
        (void)snprintf(name, NAME_SIZE, "s%u", link->statements_named++);
        PQclear(
            postgres_link_collect(db, PQsendPrepare(link->connection, name, text, count, types)));
    } else {
        sql_fail(db, SQL_REJECTED, "out of memory");
    }
    free(types);
    if (!db->state)
        return name;
    free(name);
    return NULL;
}

/* The server's copy goes with the session. */
static void forget(sql *db, void *name)
{
    (void)db;
    free(name);
}

static void start(sql_rows *rows, void *name, const sql_value *values)
{
    sql *db = rows->db;
    size_t count = (size_t)count_values(values);
    const char **starts = calloc(count + 1, sizeof *starts);
    int *sizes = calloc(2 * count + 1, sizeof *sizes);
    buffer encoded = {0};

    for (size_t i = 0; sizes && i < count; i++) {
        size_t before = encoded.size;

        sql_postgres_encode(&encoded, &values[i]);
        sizes[i] = (int)(encoded.size - before);
    }

    const char *at = buffer_text(&encoded);
    if (starts && sizes && at) {
        int *formats = sizes + count;

        for (size_t i = 0; i < count; at += sizes[i++]) {
            starts[i] = values[i].is_null ? NULL : at;
            formats[i] = BINARY;
        }
        rows->cursor =
            postgres_link_collect(db, PQsendQueryPrepared(sql_postgres_handle(db), name, (int)count,
                                                          starts, sizes, formats, BINARY));
    } else {
        sql_fail(db, SQL_REJECTED, "out of memory");
    }
    buffer_free(&encoded);
    free(sizes);
    free(starts);
}

static bool next(sql_rows *rows)
{
    if (rows->row < PQntuples(rows->cursor))
        return true;
    rows->changed = strtoll(PQcmdTuples(rows->cursor), NULL, 10);
    return false;
}

static void stop(sql_rows *rows)
{
    PQclear(rows->cursor);
}

static sql_value column(sql_rows *rows, int index, sql_type type)
{
    const PGresult *result = rows->cursor;
    const void *bytes = PQgetvalue(result, rows->row, index);
    int size = PQgetlength(result, rows->row, index);

    if (PQgetisnull(result, rows->row, index))
        return (sql_value){.type = type, .is_null = true};
    if (type != SQL_TYPE_INT && type != SQL_TYPE_BOOL)
        return (sql_value){.type = type, .number = size, .bytes = bytes};
    if (size > 8 || PQftype(result, index) == NUMERIC_TYPE) {
        sql_fail(rows->db, SQL_REJECTED, "column %s is no integer", PQfname(result, index));
        return (sql_value){.type = type};
    }

    uint64_t bits = big_endian_read(bytes, (size_t)size);
    return (sql_value){.type = type, .number = size == 4 ? (int32_t)bits : (int64_t)bits};
}

static void script(sql *db, const char *text)
{
    PQclear(postgres_link_collect(db, PQsendQuery(sql_postgres_handle(db), text)));
}

static bool is_in_transaction(const sql *db)
{
    return PQtransactionStatus(sql_postgres_handle(db)) != PQTRANS_IDLE;
}

static void begin(sql *db, bool writes)
{
    if (!is_in_transaction(db))
        script(db, writes ? "BEGIN" : "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
}

static void lock(sql *db, int number)
{
    /* The first key spells "Mine", to keep clear of other programs' locks. */
    sql_run(db, "SELECT pg_advisory_xact_lock(x'4d696e65'::int, ?1::int)", SQL_INT(number));
}

static void end(sql *db)
{
    if (db->state != SQL_UNAVAILABLE && is_in_transaction(db))
        script(db, db->state ? "ROLLBACK" : "COMMIT");
    if (db->state == SQL_UNAVAILABLE)
        sql_close(db);
}

static int read_version(sql *db)
{
    /* Any other encoding would refuse some player's name. */
    if (sql_number(db, "SELECT getdatabaseencoding() NOT IN ('UTF8', 'SQL_ASCII')"))
        sql_fail(db, SQL_REJECTED, "its encoding is not UTF8");
    if (!sql_number(db, "SELECT count(*) FROM pg_tables"
                        " WHERE schemaname = 'minesweeper' AND tablename = 'schema_version'"))
        return 0;
    return (int)sql_number(db, "SELECT max(version) FROM minesweeper.schema_version");
}

static void write_version(sql *db, int version)
{
    sql_run(db, "UPDATE schema_version SET version = ?1", SQL_INT(version));
}

static void close_link(sql *db)
{
    sql_forget_statements(db);
    PQfinish(sql_postgres_handle(db));
    free(db->handle);
}

const sql_driver sql_postgres_driver = {
    .parameter_sign = '$',
    .rewordings = (const sql_rewording[]){{" WITHOUT ROWID", ""}, {" INDEXED BY ", ""}, {0}},
    .prepare = prepare,
    .start = start,
    .next = next,
    .column = column,
    .script = script,
    .begin = begin,
    .lock = lock,
    .read_version = read_version,
    .write_version = write_version,
    .stop = stop,
    .forget = forget,
    .end = end,
    .close = close_link,
};
