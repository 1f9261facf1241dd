/*
 * When the WAL is copied into the database. It can start over only at a moment when nobody reads,
 * so the reader stands aside for a checkpoint; the writer never waits for the reader.
 *
 * Moves wait while the writer makes a checkpoint, and most of that is the WAL reaching the disk.
 * So the reader's thread flushes the WAL first, while moves go on. It must not do the copying too:
 * before SQLite 3.51.3, a checkpoint that races another connection's write can corrupt the file.
 */
#ifndef STORE_SQLITE_CHECKPOINTS_H
#define STORE_SQLITE_CHECKPOINTS_H

#include "sql/sqlite.h"

#include <pthread.h>
#include <stdatomic.h>

typedef enum wal_flush {
    FLUSH_NONE,
    FLUSH_ASKED,
    FLUSH_DONE,
} wal_flush;

typedef struct checkpoints {
    sql *writer;
    bool is_long, is_due; /* the writer's own */
    _Atomic wal_flush flush;
    pthread_mutex_t mutex;
    pthread_cond_t made;
    bool is_reading;
    bool is_awaited;
} checkpoints;

/* Replaces SQLite's own checkpoints, which would come between a commit and its answer. */
void checkpoints_take_over(checkpoints *wal, sql *writer);

/*
 * For the writer: makes one if it is due, unless the reader is in the way. Returns whether the
 * reader should now flush.
 */
bool checkpoints_attend(checkpoints *wal);

/* For the reader: flushes the WAL if asked. Returns whether the writer should now attend. */
bool checkpoints_flush(checkpoints *wal, sql *reader);

/* These two surround each read. The second returns whether the writer should now attend. */
void checkpoints_begin_read(checkpoints *wal);
bool checkpoints_end_read(checkpoints *wal);

#endif
