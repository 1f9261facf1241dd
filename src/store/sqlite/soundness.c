#include "store/sqlite/soundness.h"

#include "sql/damage.h"
#include "sql/sqlite.h"
#include "store/sqlite/journal_scan.h"
#include "tables/schema.h"

typedef struct column_count {
    int expected, found;
} column_count;

/* Compares the table with that of a new database of the same schema. */
static column_count count_columns(sql *db, int schema, const char *table)
{
    column_count count = {0};
    sql model;

    sql_open_sqlite(&model, ":memory:", SQLITE_OPEN_READWRITE);
    sql_migrate(&model, &(sql_schema){current_schema.steps, schema});

    sql_rows columns = sql_query(&model, "SELECT name FROM pragma_table_info(?1)", SQL_TEXT(table));
    for (; sql_next(&columns); count.expected++) {
        char name[64];

        sql_text(&columns, 0, name, sizeof name);
        count.found += sql_sqlite_has_column(db, table, name);
    }
    if (model.state)
        sql_fail(db, model.state, "%s", model.why.text);
    sql_close(&model);
    return count;
}

/* A failure that is not damage is left in `db`, and is no fault of the file. */
static bool conclude(sql *db, bool is_sound)
{
    return !sql_forgive_damage(db) && (is_sound || db->state);
}

static bool has_sound_pages(sql *db, const char *table)
{
    return sql_number(db, "SELECT integrity_check = 'ok' FROM pragma_integrity_check(?1)",
                      SQL_TEXT(table));
}

bool soundness_of_table(sql *db, int schema, const char *table)
{
    column_count count = count_columns(db, schema, table);

    return conclude(db, count.expected == 0 ||
                            (count.found == count.expected && has_sound_pages(db, table)));
}

static bool check_table(sql *db, int schema, const char *table, store_inspector *told)
{
    bool is_sound = soundness_of_table(db, schema, table);

    if (!is_sound)
        store_inspector_report_table(told, table);
    return is_sound;
}

static bool is_ours(const char *table)
{
    for (const char *const *each = portable_tables; *each; each++) {
        if (strcmp(table, *each) == 0)
            return true;
    }
    return strcmp(table, "games") == 0 || strcmp(table, "journal") == 0 ||
           strcmp(table, "usage") == 0;
}

/* Such as an operator's own, or what ANALYZE has made. A backup copies them too. */
static void check_other_tables(sql *db, store_inspector *told)
{
    sql_rows tables = sql_query(db, "SELECT name FROM sqlite_master WHERE type = 'table'");

    while (sql_next(&tables)) {
        buffer name = {0};

        sql_add_bytes(&tables, 0, &name);
        if (sql_checked_text(db, &name) && !is_ours(name.data) &&
            !conclude(db, has_sound_pages(db, name.data)))
            store_inspector_report_table(told, name.data);
        buffer_free(&name);
    }
    sql_forgive_damage(db); /* which soundness_of_frame() will find */
}

bool soundness_check_tables(sql *db, int schema, store_inspector *told)
{
    bool has_sound_games = check_table(db, schema, "games", told);

    check_table(db, schema, "usage", told);
    for (const char *const *table = portable_tables; *table; table++)
        check_table(db, schema, *table, told);
    check_other_tables(db, told);
    return has_sound_games;
}

/* Not a check of the whole file, which would mind the pages of a journal that has been replaced. */
bool soundness_of_frame(sql *db)
{
    static const char select[] =
        "SELECT quick_check = 'ok' FROM pragma_quick_check('sqlite_master')";

    /* SQLite reads the definitions again, and this time minds any that it cannot parse. */
    sql_script(db, "PRAGMA writable_schema = RESET");
    return conclude(db, sql_number(db, select));
}

void soundness_require(sql *db, int schema)
{
    store_inspector told = {0};

    if (db->state)
        return;
    soundness_check_tables(db, schema, &told);
    if (told.faults > 0 || !soundness_of_frame(db))
        sql_fail(db, SQL_DAMAGED, "it is damaged");
    else if (!journal_scan_run(&(journal_scan){.format = journal_format_of(schema)}, db))
        sql_fail(db, SQL_DAMAGED, "its journal is damaged");
}
