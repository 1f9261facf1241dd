#include "store/sqlite/journal_entry.h"

#include "base/big_endian.h"

enum {
    AT_GAME = 1,
    AT_REVISION = AT_GAME + sizeof(id),
    AT_MOVES = AT_REVISION + 4,
    AT_ACTIVE = AT_MOVES + 4,
    AT_SIZE = AT_ACTIVE + 8,
    AT_BYTES = AT_SIZE + 4,
};

void journal_entry_encode(buffer *out, const journal_entry *change)
{
    big_endian_add(out, change->kind, 1);
    buffer_add(out, change->game.bytes, sizeof change->game.bytes);
    big_endian_add(out, change->revision, 4);
    big_endian_add(out, (uint64_t)change->moves, 4);
    big_endian_add(out, (uint64_t)change->active_ms, 8);
    big_endian_add(out, change->size, 4);
    buffer_add(out, change->bytes, change->size);
}

size_t journal_entry_decode(const uint8_t *bytes, size_t size, journal_entry *change)
{
    *change = (journal_entry){.kind = JOURNAL_PADDING};
    if (size == 0 || bytes[0] == JOURNAL_PADDING)
        return size;
    if (size < AT_BYTES || bytes[0] > JOURNAL_REMOVAL)
        return 0;

    change->kind = bytes[0];
    memcpy(change->game.bytes, bytes + AT_GAME, sizeof change->game.bytes);
    change->revision = (uint32_t)big_endian_read(bytes + AT_REVISION, 4);
    change->moves = (int)big_endian_read(bytes + AT_MOVES, 4);
    change->active_ms = (int64_t)big_endian_read(bytes + AT_ACTIVE, 8);
    change->size = big_endian_read(bytes + AT_SIZE, 4);
    change->bytes = bytes + AT_BYTES;
    return change->size <= size - AT_BYTES ? AT_BYTES + change->size : 0;
}
