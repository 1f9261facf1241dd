#include "store/sqlite/journal_scan.h"

#include "sql/damage.h"
#include "store/sqlite/walk.h"

enum {
    TRIAL_POSITION = -1 /* of the zeros that test the disk after an outage */
};

static void scan_entries(journal_scan *scan, const sql *db, const uint8_t *bytes, size_t size)
{
    scan->has_damaged_entries |= size == 0;
    for (size_t at = 0; at < size && !db->state;) {
        journal_entry change;
        size_t length = journal_entry_decode(scan->format, bytes + at, size - at, &change);

        if (scan->visit)
            scan->visit(scan, &change, length > 0);
        scan->has_damaged_entries |= length == 0;
        at += length > 0 ? length : journal_entry_skip(scan->format, bytes + at, size - at);
    }
}

static void scan_row(void *context, sql_rows *row)
{
    journal_scan *scan = context;
    int64_t position = sql_int(row, 0);
    sql_value entries = sql_column(row, 1, SQL_TYPE_BYTES);

    if (position == TRIAL_POSITION)
        return;
    if (position < 0 || position > INT64_MAX / 2) {
        scan->has_damaged_pages = true;
        position = scan->end;
    }
    if (!scan->has_rows)
        scan->start = position;
    else if (position != scan->end && scan->format == JOURNAL_CHECKED)
        scan->has_damaged_entries = true; /* a row is missing */
    scan->has_rows = true;
    scan->end = position;
    scan_entries(scan, row->db, entries.bytes, (size_t)entries.number);
    scan->end += entries.number;
}

bool journal_scan_run(journal_scan *scan, sql *db)
{
    static const char select[] =
        "SELECT position, entries FROM journal WHERE position >= ?1 ORDER BY position";
    /* This check alone notices a page that has lost count of its last rows. */
    bool is_sound = sql_number(db, "SELECT quick_check = 'ok' FROM pragma_quick_check('journal')");

    scan->has_damaged_pages = sql_forgive_damage(db) || !is_sound;
    if (!walk_by_rowid(db, select, scan_row, scan))
        scan->has_damaged_pages = true;
    return !scan->has_damaged_entries && !scan->has_damaged_pages;
}
