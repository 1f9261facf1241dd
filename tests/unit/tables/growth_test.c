/* What a request reads must not grow with the number of stored games, on either database. */
#include "sql/sqlite.h"
#include "support/rig.h"
#include "support/suite.h"
#include "tables/leaderboards.h"
#include "tables/plays.h"
#include "tables/ranks.h"
#include "tables/standings.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    GAMES = 3000,
    PAGE = 20,
    SLICE = 256,
};

static bool is_postgres(void)
{
    return getenv("MINESWEEPER_TEST_POSTGRES");
}

static category easy(void)
{
    return (category){ms_difficulty_at(0), false};
}

/* Each row's game is gone or among the last, which a scan takes the longest to find out. */
static void fill_lists(sql *db, void *context)
{
    id first = rig_id(0);
    id gone = rig_id(GAMES);

    (void)context;
    sql_run(db,
            "INSERT INTO bests SELECT id, 'easy all time', 0, ?1, 1, 1, 1, 0, 0, 0, 1, true"
            " FROM games",
            SQL_ID(&gone));
    sql_run(db,
            "INSERT INTO plays (account, number, game, salt, difficulty, no_guess, row_count,"
            "  col_count, mines, was_ranked, status, started_ms)"
            " SELECT ?1, row_number() OVER (ORDER BY id), id, id, 'easy', false, 9, 9, 10, true,"
            "  2, 1 FROM games ORDER BY id DESC LIMIT ?2",
            SQL_ID(&first), SQL_INT(PAGE));
    sql_run(db,
            "INSERT INTO entries SELECT ?1, id, 0, false, false, 0, 1, 1, 1, ?2, 100, 100, 1, 1,"
            "  1, 0, 1 FROM games",
            SQL_ID(&first), SQL_ID(&gone));
    if (is_postgres())
        sql_script(db, "ANALYZE");
}

/* On PostgreSQL, the entries read from indexes. On SQLite, that counter of its statements. */
static int64_t work_done(sql *db, int counter)
{
    int64_t steps = 0;

    if (is_postgres())
        return sql_number(db, "SELECT CAST(sum(pg_stat_get_xact_tuples_returned(oid)) AS bigint)"
                              " FROM pg_class WHERE relnamespace = 'minesweeper'::regnamespace");
    for (sqlite3_stmt *each = NULL; (each = sqlite3_next_stmt(sql_sqlite_handle(db), each));)
        steps += sqlite3_stmt_status(each, counter, 0);
    return steps;
}

static int64_t rows_read(sql *db)
{
    return work_done(db, SQLITE_STMTSTATUS_FULLSCAN_STEP);
}

static void list_leaderboard(sql *db, buffer *page)
{
    leaderboard board = {easy(), calendar_period(PERIOD_ALL, 0, 0), false, false};

    leaderboard_list(db, &board, 0, PAGE, page);
    ck_assert_uint_eq(page->size, PAGE * sizeof(leaderboard_entry));
}

static void list_history(sql *db, buffer *page)
{
    play_filter filter = {.account = rig_id(0), .status = -1, .no_guess = -1, .limit = PAGE};

    plays_list(db, &filter, page);
    ck_assert_uint_eq(page->size, PAGE * sizeof(play));
}

static void list_standings(sql *db, buffer *page)
{
    standings_list(db, (standings){&(challenge){.id = rig_id(0)}, false}, 0, PAGE, page);
    ck_assert_uint_eq(page->size, PAGE * sizeof(entry));
}

typedef struct listing {
    void (*list)(sql *db, buffer *page);
} listing;

static listing listings[] = {{list_leaderboard}, {list_history}, {list_standings}};

static void expect_few_reads(sql *db, void *context)
{
    const listing *tried = context;
    int64_t before = rows_read(db);
    buffer page = {0};

    tried->list(db, &page);
    ck_assert_int_lt(rows_read(db) - before, GAMES / 10);
    buffer_free(&page);
}

START_TEST(a_page_does_not_read_every_game)
{
    rig *test = rig_open((rig_options){0});
    test_commit *commits = allocated(calloc(GAMES, sizeof *commits));

    for (int game = 0; game < GAMES; game++) {
        commits[game] = rig_change(game, 0, "won");
        commits[game].ended = true;
        commits[game].statement = "SELECT 1"; /* so that SQLite writes its row at once */
    }
    rig_commit_all(test, commits, GAMES);
    ck_assert_int_eq(rig_run(test, true, fill_lists, NULL), STORE_OK);
    for (int i = 0; i < LENGTH_OF(listings); i++)
        ck_assert_int_eq(rig_run(test, false, expect_few_reads, &listings[i]), STORE_OK);
    free(commits);
    rig_close(test);
}

static void fill_ended(sql *db, void *context)
{
    id veteran = rig_id(0);

    (void)context;
    for (int i = 0; i < PLAYS_KEPT; i++) {
        play begun = {.game = rig_id(i), .account = veteran, .status = i ? MS_WON : MS_PLAYING};

        plays_add(db, &begun);
    }
    sql_run(
        db,
        "INSERT INTO entries SELECT ?1, game, 0, false, false, 0, 1, 1, 1, game, 100, 100, 1, 1,"
        "  1, 0, 1 FROM plays",
        SQL_ID(&veteran));
    if (is_postgres())
        sql_script(db, "ANALYZE");
}

static void expect_unfinished_alone_to_be_read(sql *db, void *context)
{
    id veteran = rig_id(0);
    int64_t before = work_done(db, SQLITE_STMTSTATUS_VM_STEP);
    buffer games = {0};

    (void)context;
    ck_assert_int_eq(plays_list_unfinished(db, &veteran, &games), 1);
    ck_assert(!plays_have_unfinished_over(db, &veteran, 1));
    ck_assert_int_eq(plays_list_abandoned(db, &veteran, &games), 0);
    ck_assert_int_eq(plays_list_overdue_of(db, &veteran, 1, &games), 0);
    ck_assert_int_eq(plays_count_attempts(db, &veteran, 1), 0);
    ck_assert_int_eq(standings_list_attempts(db, &veteran, PAGE, &games), 0);
    ck_assert_int_lt(work_done(db, SQLITE_STMTSTATUS_VM_STEP) - before, PLAYS_KEPT / 2);
    buffer_free(&games);
}

START_TEST(what_is_in_play_is_found_without_reading_what_has_ended)
{
    rig *test = rig_open((rig_options){0});

    ck_assert_int_eq(rig_run(test, true, fill_ended, NULL), STORE_OK);
    ck_assert_int_eq(rig_run(test, false, expect_unfinished_alone_to_be_read, NULL), STORE_OK);
    rig_close(test);
}

/* An entry for each of `rows` accounts, in challenges of `size` that are numbered from `first`. */
static void add_entrants(sql *db, int first, int rows, int size)
{
    for (int i = 0; i < rows; i++) {
        id held = rig_id(first + i / size);
        id entrant = rig_id(i);

        sql_run(db,
                "INSERT INTO entries"
                " VALUES (?1, ?2, 0, false, false, 0, 1, 1, 1, ?2, 100, 100, 1, 1, 1, 0, 1)",
                SQL_ID(&held), SQL_ID(&entrant));
    }
}

static void remove_a_slice_of_the_one_large_challenge(sql *db, void *context)
{
    id large = rig_id(0);

    (void)context;
    add_entrants(db, 0, 2 * SLICE, 2 * SLICE);
    add_entrants(db, 1, GAMES, 1);
    if (is_postgres())
        sql_script(db, "ANALYZE");

    int64_t before = rows_read(db);
    ck_assert_int_eq(standings_remove(db, &large, SLICE), SLICE);
    ck_assert_int_lt(rows_read(db) - before, 4 * SLICE);
}

static void empty_many_lists(sql *db, void *context)
{
    int64_t before = rows_read(db);
    char list[32];

    (void)context;
    for (int i = 0; i < SLICE; i++) {
        (void)snprintf(list, sizeof list, "list %d", i);
        ranks_count(db, list, 1, 1);
        ranks_count(db, list, 1, -1);
    }
    ck_assert_int_lt(rows_read(db) - before, 20 * SLICE);
    ck_assert_int_eq(sql_number(db, "SELECT count(*) FROM rank_counts"), 0);
}

static void shorten_one_of_a_few_long_histories(sql *db, void *context)
{
    const int veterans = 4;
    play begun = {.status = MS_WON};

    (void)context;
    for (int i = 0; i < veterans * PLAYS_KEPT; i++) {
        begun = (play){
            .game = rig_id(i), .account = rig_id(i % veterans), .status = MS_WON, .started_ms = i};
        plays_add(db, &begun);
    }
    if (is_postgres())
        sql_script(db, "ANALYZE");

    int64_t before = rows_read(db);
    begun.game = rig_id(veterans * PLAYS_KEPT);
    plays_add(db, &begun);
    ck_assert_int_lt(rows_read(db) - before, 2 * PLAYS_KEPT);
    ck_assert_int_eq(sql_number(db, "SELECT count(*) FROM plays"), veterans * PLAYS_KEPT);
}

static void (*const removals[])(sql *, void *) = {
    remove_a_slice_of_the_one_large_challenge,
    empty_many_lists,
    shorten_one_of_a_few_long_histories,
};

START_TEST(a_removal_reads_little_more_than_it_must)
{
    rig *test = rig_open((rig_options){0});

    ck_assert_int_eq(rig_run(test, true, removals[_i], NULL), STORE_OK);
    rig_close(test);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("tables: growth");
    TCase *growth = suite_add_case(suite, "growth");

    tcase_add_test(growth, a_page_does_not_read_every_game);
    tcase_add_test(growth, what_is_in_play_is_found_without_reading_what_has_ended);
    tcase_add_loop_test(growth, a_removal_reads_little_more_than_it_must, 0, LENGTH_OF(removals));
    return suite;
}
