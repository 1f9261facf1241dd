#include "store/sqlite/checkpoints.h"

enum {
    CHECKPOINT_PAGES = 2000
};

static int note_wal_size(void *context, sqlite3 *handle, const char *name, int pages)
{
    checkpoints *wal = context;

    (void)handle;
    (void)name;
    wal->is_due |= pages >= CHECKPOINT_PAGES;
    return SQLITE_OK;
}

void checkpoints_take_over(checkpoints *wal, sql *writer)
{
    *wal = (checkpoints){
        .writer = writer,
        .mutex = PTHREAD_MUTEX_INITIALIZER,
        .made = PTHREAD_COND_INITIALIZER,
    };
    sqlite3_wal_hook(sql_sqlite_handle(writer), note_wal_size, wal);
}

void checkpoints_attend(checkpoints *wal)
{
    if (!wal->is_due)
        return;

    pthread_mutex_lock(&wal->mutex);
    wal->is_awaited = wal->is_reading;
    if (!wal->is_reading) {
        /* If it fails the WAL keeps everything, and the commit that finds no room says why. */
        (void)sqlite3_wal_checkpoint(sql_sqlite_handle(wal->writer), "main");
        wal->is_due = false;
        pthread_cond_signal(&wal->made);
    }
    pthread_mutex_unlock(&wal->mutex);
}

void checkpoints_begin_read(checkpoints *wal)
{
    pthread_mutex_lock(&wal->mutex);
    while (wal->is_awaited)
        pthread_cond_wait(&wal->made, &wal->mutex);
    wal->is_reading = true;
    pthread_mutex_unlock(&wal->mutex);
}

bool checkpoints_end_read(checkpoints *wal)
{
    pthread_mutex_lock(&wal->mutex);
    wal->is_reading = false;
    bool is_awaited = wal->is_awaited;
    pthread_mutex_unlock(&wal->mutex);
    return is_awaited;
}
