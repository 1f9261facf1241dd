/* Reading the table `journal` from end to end, past whatever is damaged. */
#ifndef STORE_SQLITE_JOURNAL_SCAN_H
#define STORE_SQLITE_JOURNAL_SCAN_H

#include "sql/sql.h"
#include "store/sqlite/journal_entry.h"

typedef struct journal_scan {
    journal_format format;
    /* Optional. An entry that is not sound is only what the damaged bytes claim. */
    void (*visit)(struct journal_scan *scan, const journal_entry *change, bool is_sound);

    /* The results. */
    int64_t start, end; /* positions; during a visit, `end` is that of the row in hand */
    bool has_rows;
    bool has_damaged_entries;
    bool has_damaged_pages; /* so the table cannot be trusted with writes */
} journal_scan;

/* Returns whether the journal is whole. Damage does not fail the connection. */
bool journal_scan_run(journal_scan *scan, sql *db);

#endif
