#include "store/postgres/notices.h"

#include "base/clock.h"
#include "store/backend.h"
#include "store/postgres/columns.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
    IDS_PER_NOTICE = 200,   /* a payload holds under 8,000 bytes */
    OUTBOX_LIMIT = 1 << 20, /* in bytes */
    GATHER_MS = 10,         /* NOTIFY takes a lock on the whole cluster, so it is sent seldom */
    RETRY_MS = 250,
    /* A replica can die between a commit and its notice, so now and then all is checked anyway. */
    RECHECK_MS = 5000,
};

struct pg_notices {
    sql db;
    const char *url;
    store *owner;
    pthread_t thread;
    int wake; /* an eventfd */
    atomic_bool stopping;
    pthread_mutex_t mutex;
    buffer outbox;
};

void pg_notices_post(pg_notices *notices, const buffer *ids)
{
    pthread_mutex_lock(&notices->mutex);
    bool is_first = notices->outbox.size == 0 && ids->size > 0;
    if (notices->outbox.size < OUTBOX_LIMIT)
        buffer_add(&notices->outbox, ids->data, ids->size);
    pthread_mutex_unlock(&notices->mutex);
    if (is_first)
        (void)eventfd_write(notices->wake, 1); /* fails only if it is signalled already */
}

static bool send_outbox(pg_notices *notices)
{
    pg_columns payloads = {0};
    char text[IDS_PER_NOTICE * ID_TEXT_LENGTH + 1];

    pthread_mutex_lock(&notices->mutex);
    buffer outbox = notices->outbox;
    notices->outbox = (buffer){0};
    pthread_mutex_unlock(&notices->mutex);

    size_t count = outbox.size / sizeof(id);
    for (size_t i = 0; i < count; i++) {
        id_format((const id *)outbox.data + i, text + i % IDS_PER_NOTICE * ID_TEXT_LENGTH);
        if ((i + 1) % IDS_PER_NOTICE == 0 || i + 1 == count)
            pg_columns_add(&payloads, SQL_TEXT(text));
    }
    buffer_free(&outbox);
    pg_columns_run(&notices->db,
                   "SELECT pg_notify('minesweeper', payload) FROM unnest($1::text[]) AS payload",
                   &payloads);
    return count > 0;
}

static void deliver(pg_notices *notices)
{
    PGconn *connection = sql_postgres_handle(&notices->db);
    PGnotify *notice;
    id game;

    sql_postgres_receive(&notices->db);
    while ((notice = PQnotifies(connection))) {
        size_t length = notice->be_pid == PQbackendPID(connection) ? 0 : strlen(notice->extra);

        for (size_t at = 0; at + ID_TEXT_LENGTH <= length; at += ID_TEXT_LENGTH) {
            if (id_parse(notice->extra + at, ID_TEXT_LENGTH, &game))
                store_report_change(notices->owner, &game);
        }
        PQfreemem(notice);
    }
}

/* upgrade.c knows a running replica by this statement, or by that in send_outbox(). */
static bool subscribe(pg_notices *notices)
{
    sql_connect_postgres(&notices->db, notices->url, SQL_PROMPT);
    sql_script(&notices->db, "SET synchronous_commit = off; LISTEN minesweeper");
    if (sql_end(&notices->db) == SQL_OK)
        return true;
    sql_close(&notices->db); /* left open, it would pass for one that listens */
    return false;
}

static void await_news(pg_notices *notices, int timeout_ms)
{
    struct pollfd sources[] = {
        {.fd = notices->wake, .events = POLLIN},
        {.fd = PQsocket(sql_postgres_handle(&notices->db)), .events = POLLIN}};
    eventfd_t signals;

    if (poll(sources, 2, timeout_ms) > 0 && sources[0].revents)
        (void)eventfd_read(notices->wake, &signals);
}

static void *run(void *argument)
{
    pg_notices *notices = argument;
    int64_t recheck_us = clock_monotonic_us() + (int64_t)RECHECK_MS * 1000;

    (void)pthread_setname_np(pthread_self(), "store-notices");
    while (!notices->stopping) {
        if (!notices->db.handle || clock_monotonic_us() >= recheck_us) {
            /* On a live connection this proves that it is one. The batchers report outages. */
            if (!subscribe(notices)) {
                (void)poll(NULL, 0, RETRY_MS);
                continue;
            }
            store_report_change(notices->owner, NULL);
            recheck_us = clock_monotonic_us() + (int64_t)RECHECK_MS * 1000;
        }

        bool sent = send_outbox(notices);
        deliver(notices);
        if (sql_end(&notices->db) != SQL_OK)
            continue;
        if (sent)
            (void)poll(NULL, 0, GATHER_MS);
        await_news(notices, RETRY_MS);
    }
    if (notices->db.handle)
        send_outbox(notices);
    return NULL;
}

static void destroy(pg_notices *notices)
{
    sql_close(&notices->db);
    if (notices->wake >= 0)
        (void)close(notices->wake);
    pthread_mutex_destroy(&notices->mutex);
    buffer_free(&notices->outbox);
    free(notices);
}

static bool launch(pg_notices *notices, failure *why)
{
    if (notices->wake < 0)
        return failure_set(why, "cannot make an event descriptor: %s", strerror(errno));
    if (!subscribe(notices))
        return failure_set(why, "cannot listen to the database: %s", notices->db.why.text);

    int error = pthread_create(&notices->thread, NULL, run, notices);
    return error == 0 || failure_set(why, "cannot start a storage thread: %s", strerror(error));
}

pg_notices *pg_notices_start(store *owner, const char *url, failure *why)
{
    pg_notices *notices = malloc(sizeof *notices);

    if (!notices) {
        failure_set(why, "out of memory");
        return NULL;
    }
    *notices = (pg_notices){.url = url,
                            .owner = owner,
                            .wake = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
                            .mutex = PTHREAD_MUTEX_INITIALIZER};
    if (launch(notices, why))
        return notices;
    destroy(notices);
    return NULL;
}

void pg_notices_stop(pg_notices *notices)
{
    if (!notices)
        return;
    notices->stopping = true;
    (void)eventfd_write(notices->wake, 1);
    pthread_join(notices->thread, NULL);
    destroy(notices);
}
