/* Keeps one request's fault from failing the others of its batch. */
#include "store/backend.h"

#include "base/clock.h"
#include "base/log.h"

enum {
    /* If every request waits out a time-out, the fault is no single one's, and the rest give up. */
    RETRYING_LIMIT_US = 3 * 1000 * 1000,
    LOG_INTERVAL_US = 1000 * 1000,
};

void store_report_failure(store *db, const sql *connection, sql_state ended)
{
    int64_t now_us = clock_monotonic_us();

    if (ended <= SQL_DECLINED || (ended == SQL_UNAVAILABLE && !db->ready) ||
        now_us < db->quiet_until_us)
        return;
    db->quiet_until_us = now_us + LOG_INTERVAL_US;
    log_event(LOG_LEVEL_ERROR,
              ended == SQL_DAMAGED ? "the database is damaged" : "a transaction failed",
              LOG_TEXT("cause", connection->why.text));
}

static void fail_all(batch work, sql_state ended)
{
    static const store_result results[] = {
        [SQL_DECLINED] = STORE_DECLINED,
        [SQL_REJECTED] = STORE_UNAVAILABLE,
        [SQL_DAMAGED] = STORE_DAMAGED,
        [SQL_UNAVAILABLE] = STORE_UNAVAILABLE,
    };

    for (size_t i = 0; i < work.count; i++)
        work.requests[i]->result = results[ended];
}

void store_transact(store *db, sql *connection, batch work, store_attempt *attempt)
{
    sql_state ended = work.count > 0 ? attempt(db, connection, work) : SQL_OK;

    if (ended == SQL_OK)
        return;
    fail_all(work, work.count == 1 ? ended : SQL_UNAVAILABLE);
    if (work.count == 1)
        return;

    int64_t deadline_us = clock_monotonic_us() + RETRYING_LIMIT_US;
    for (size_t i = 0; i < work.count && ended != SQL_UNAVAILABLE; i++) {
        batch alone = {&work.requests[i], 1};

        ended = attempt(db, connection, alone);
        if (ended != SQL_OK)
            fail_all(alone, ended);
        if (ended == SQL_REJECTED && clock_monotonic_us() > deadline_us)
            break;
    }
}

static void discard_games(store *db, sql *connection, buffer *ids)
{
    sql_check_buffer(connection, ids);
    if (ids->size > 0 && !connection->state)
        db->backend->discard_games(db, connection, ids);
    buffer_free(ids);
}

bool store_run_upkeep(store *db, sql *connection)
{
    store_upkeep result = {.trusted_now_ms = store_trusted_now_ms(db),
                           .table_bytes = db->table_bytes};

    if (db->listener.upkeep)
        db->listener.upkeep(db->listener.context, connection, &result);
    discard_games(db, connection, &result.removed_games);
    if (!connection->state)
        db->table_bytes = result.table_bytes;
    return result.has_more;
}

void store_run_task(store *db, store_request *request, sql *connection)
{
    store_task *task = CONTAINER_OF(request, store_task, request);
    int64_t began_us = clock_monotonic_us();

    if (task->writes)
        sql_begin_write(connection);
    else
        sql_begin_read(connection);
    task->run(task, connection);
    discard_games(db, connection, &task->removed_games);
    task->spent_us += clock_monotonic_us() - began_us;
    request->result = STORE_OK;
}
