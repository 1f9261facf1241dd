#include "store/sqlite/checkpoints.h"

#include <fcntl.h>
#include <unistd.h>

enum {
    /* Four times as many save 4% of a ranked move, but nearly double the longest wait. */
    FLUSH_PAGES = 2000,
    MOST_PAGES = 2500, /* the reader may be busy, or slower than the writer */
};

static int note_wal_size(void *context, sqlite3 *handle, const char *name, int pages)
{
    checkpoints *wal = context;

    (void)handle;
    (void)name;
    wal->is_long |= pages >= FLUSH_PAGES;
    wal->is_due |= pages >= MOST_PAGES;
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

bool checkpoints_attend(checkpoints *wal)
{
    if (!wal->is_long && !wal->is_due)
        return false;

    pthread_mutex_lock(&wal->mutex);
    bool asks = wal->flush == FLUSH_NONE;
    if (asks)
        wal->flush = FLUSH_ASKED;
    wal->is_due |= wal->flush == FLUSH_DONE;
    wal->is_awaited = wal->is_due && wal->is_reading;
    if (wal->is_due && !wal->is_reading) {
        /* If it fails the WAL keeps everything, and the commit that finds no room says why. */
        (void)sqlite3_wal_checkpoint(sql_sqlite_handle(wal->writer), "main");
        wal->is_long = wal->is_due = asks = false;
        wal->flush = FLUSH_NONE;
        pthread_cond_signal(&wal->made);
    }
    pthread_mutex_unlock(&wal->mutex);
    return asks;
}

static void flush_file(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC); /* SQLite has no lock on it for close() to drop */

    if (file >= 0) {
        (void)fdatasync(file); /* the checkpoint syncs it again, and meets any error itself */
        close(file);
    }
}

bool checkpoints_flush(checkpoints *wal, sql *reader)
{
    if (wal->flush != FLUSH_ASKED)
        return false;
    flush_file(sqlite3_filename_wal(sql_sqlite_path(reader)));
    return atomic_compare_exchange_strong(&wal->flush, &(wal_flush){FLUSH_ASKED}, FLUSH_DONE);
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
