/*
 * Rows of the SQLite store's journal. Each entry read is written back the same, and whatever
 * damage comes before an entry, reading goes on from a sound one.
 */
#include "fuzz/fuzz.h"

#include "store/sqlite/journal_entry.h"

static void read_row(journal_format format, const uint8_t *data, size_t size, buffer *again)
{
    for (size_t length; size > 0; data += length, size -= length) {
        size_t start = again->size;
        journal_entry change;

        length = journal_entry_decode(format, data, size, &change);
        assert(length <= size);
        if (length > 0) {
            journal_entry_encode(again, &change);
            assert(again->size - start == length + (format == JOURNAL_CHECKED ? 0 : 4));
            assert(memcmp(again->data + start, data, length) == 0);
            continue;
        }
        length = journal_entry_skip(format, data, size);
        assert(length > 0 && length <= size);
        assert(length == size ||
               journal_entry_decode(format, data + length, size - length, &change));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    buffer row = {0};
    buffer again = {0};

    /* No fuzzer guesses a checksum, so the input's own entries are given theirs, and follow it. */
    buffer_add(&row, data, size);
    read_row(JOURNAL_UNCHECKED, data, size, &row);
    read_row(JOURNAL_CHECKED, (const uint8_t *)row.data, row.size, &again);
    buffer_free(&row);
    buffer_free(&again);
    return 0;
}
