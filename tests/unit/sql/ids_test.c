/* On SQLite, an id in any table must find its row in any other by an index. */
#include "sql/sqlite.h"
#include "support/suite.h"
#include "tables/schema.h"

#include <stdio.h>

#define ID_COLUMNS                                                                                 \
    "SELECT tables.name, columns.name"                                                             \
    " FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns"                     \
    " WHERE tables.type = 'table' AND columns.name IN ('id', 'game', 'account', 'challenge')"

static void expect_search(sql *db, const char *table, const char *column, const char *target)
{
    char text[256];
    char expected[64];
    sqlite3_stmt *plan = NULL;
    bool is_searched = false;

    (void)snprintf(text, sizeof text,
                   "EXPLAIN QUERY PLAN"
                   " SELECT (SELECT 1 FROM %s WHERE id = given.%s) FROM %s AS given",
                   target, column, table);
    (void)snprintf(expected, sizeof expected, "SEARCH %s ", target);
    ck_assert_int_eq(sqlite3_prepare_v2(sql_sqlite_handle(db), text, -1, &plan, NULL), SQLITE_OK);
    while (sqlite3_step(plan) == SQLITE_ROW)
        is_searched |= strstr((const char *)sqlite3_column_text(plan, 3), expected) != NULL;
    sqlite3_finalize(plan);
    ck_assert_msg(is_searched, "matching %s.%s reads all of %s", table, column, target);
}

START_TEST(no_id_is_matched_by_reading_a_whole_table)
{
    static const char *const targets[] = {"games", "accounts", "challenges"};
    sql db;
    int count = 0;

    sql_open_sqlite(&db, ":memory:", SQLITE_OPEN_READWRITE);
    sql_migrate(&db, &current_schema);
    for (sql_rows columns = sql_query(&db, ID_COLUMNS); sql_next(&columns); count++) {
        char table[32];
        char column[32];

        sql_text(&columns, 0, table, sizeof table);
        sql_text(&columns, 1, column, sizeof column);
        expect_search(&db, table, column, targets[_i]);
    }
    ck_assert_int_eq(sql_end(&db), SQL_OK);
    ck_assert_int_gt(count, 0);
    sql_close(&db);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("sql: ids");

    tcase_add_loop_test(suite_add_case(suite, "ids"), no_id_is_matched_by_reading_a_whole_table, 0,
                        3);
    return suite;
}
