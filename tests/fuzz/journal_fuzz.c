/* Rows of the SQLite store's journal: each entry read is written back the same. */
#include "fuzz/fuzz.h"

#include "store/sqlite/journal_entry.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    journal_entry change;

    for (size_t length; (length = journal_entry_decode(data, size, &change)) > 0; data += length) {
        buffer again = {0};

        assert(length <= size);
        size -= length;
        if (change.kind == JOURNAL_PADDING)
            continue;
        journal_entry_encode(&again, &change);
        assert(again.size == length && memcmp(again.data, data, length) == 0);
        buffer_free(&again);
    }
    return 0;
}
