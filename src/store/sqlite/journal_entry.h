/* The entries of a journal row, in the stored format that docs/storage.md describes. */
#ifndef STORE_SQLITE_JOURNAL_ENTRY_H
#define STORE_SQLITE_JOURNAL_ENTRY_H

#include "base/buffer.h"
#include "base/id.h"

typedef enum journal_entry_kind {
    JOURNAL_PADDING = 0, /* the rest of the row means nothing */
    JOURNAL_CHANGE = 1,
    JOURNAL_CHANGE_ENDED = 2, /* a change after which the game is over */
    JOURNAL_REMOVAL = 3,      /* the game's earlier entries must not bring it back */
} journal_entry_kind;

typedef struct journal_entry {
    journal_entry_kind kind;
    id game;
    uint32_t revision; /* the one that it applies to */
    int moves;
    int64_t active_ms;
    const void *bytes;
    size_t size;
} journal_entry;

void journal_entry_encode(buffer *out, const journal_entry *change);

/* Reads the first entry of `size` bytes and returns its length; 0 if it is damaged. */
size_t journal_entry_decode(const uint8_t *bytes, size_t size, journal_entry *change);

#endif
