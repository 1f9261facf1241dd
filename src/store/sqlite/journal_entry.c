#include "store/sqlite/journal_entry.h"

#include "base/big_endian.h"

enum {
    AT_GAME = 1,
    AT_REVISION = AT_GAME + sizeof(id),
    AT_MOVES = AT_REVISION + 4,
    AT_ACTIVE = AT_MOVES + 4,
    AT_SIZE = AT_ACTIVE + 8,
    AT_BYTES = AT_SIZE + 4,
    CHECKSUM_SIZE = 4,
};

/* FNV-1a. Each of its steps can be undone, so a change to any one byte changes the result. */
static uint32_t checksum(const uint8_t *bytes, size_t size)
{
    uint32_t hash = 2166136261U;

    for (size_t i = 0; i < size; i++)
        hash = (hash ^ bytes[i]) * 16777619U;
    return hash;
}

void journal_entry_encode(buffer *out, const journal_entry *change)
{
    size_t start = out->size;

    big_endian_add(out, change->kind, 1);
    buffer_add(out, change->game.bytes, sizeof change->game.bytes);
    big_endian_add(out, change->revision, 4);
    big_endian_add(out, (uint64_t)change->moves, 4);
    big_endian_add(out, (uint64_t)change->active_ms, 8);
    big_endian_add(out, change->size, 4);
    buffer_add(out, change->bytes, change->size);
    if (!out->failed)
        big_endian_add(out, checksum((uint8_t *)out->data + start, out->size - start),
                       CHECKSUM_SIZE);
}

size_t journal_entry_decode(journal_format format, const uint8_t *bytes, size_t size,
                            journal_entry *change)
{
    size_t trailer = format == JOURNAL_CHECKED ? CHECKSUM_SIZE : 0;

    *change = (journal_entry){0};
    if (size < AT_BYTES + trailer)
        return 0;

    change->kind = bytes[0];
    memcpy(change->game.bytes, bytes + AT_GAME, sizeof change->game.bytes);
    change->revision = (uint32_t)big_endian_read(bytes + AT_REVISION, 4);
    change->moves = (int)big_endian_read(bytes + AT_MOVES, 4);
    change->active_ms = (int64_t)big_endian_read(bytes + AT_ACTIVE, 8);
    change->size = big_endian_read(bytes + AT_SIZE, 4);
    if (bytes[0] < JOURNAL_CHANGE || bytes[0] > JOURNAL_REMOVAL ||
        change->size > size - AT_BYTES - trailer)
        return 0;

    size_t length = AT_BYTES + change->size;
    if (trailer > 0 && big_endian_read(bytes + length, trailer) != checksum(bytes, length))
        return 0;
    change->bytes = bytes + AT_BYTES;
    return length + trailer;
}

size_t journal_entry_skip(journal_format format, const uint8_t *bytes, size_t size)
{
    journal_entry next;

    /* Without checksums there is no telling an entry from the middle of one. */
    for (size_t at = AT_BYTES + CHECKSUM_SIZE; format == JOURNAL_CHECKED && at < size; at++) {
        if (journal_entry_decode(format, bytes + at, size - at, &next) > 0)
            return at;
    }
    return size;
}
