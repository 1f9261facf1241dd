/* The entries of a journal row, in the stored format that docs/storage.md describes. */
#ifndef STORE_SQLITE_JOURNAL_ENTRY_H
#define STORE_SQLITE_JOURNAL_ENTRY_H

#include "base/buffer.h"
#include "base/id.h"

typedef enum journal_format {
    JOURNAL_UNCHECKED, /* schema 1's, which is only read */
    JOURNAL_CHECKED,   /* each entry ends with a checksum */
} journal_format;

static inline journal_format journal_format_of(int schema)
{
    return schema == 1 ? JOURNAL_UNCHECKED : JOURNAL_CHECKED;
}

typedef enum journal_entry_kind {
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

/*
 * Reads the first entry of `size` bytes and returns its length. If it is damaged this returns 0,
 * and `change` is what it claims to be, without its bytes.
 */
size_t journal_entry_decode(journal_format format, const uint8_t *bytes, size_t size,
                            journal_entry *change);

/* After a damaged entry at `bytes`: how far it is to the next sound one, or else `size`. */
size_t journal_entry_skip(journal_format format, const uint8_t *bytes, size_t size);

#endif
