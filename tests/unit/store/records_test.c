/* The lists of best times, on either back end. */
#include "support/rig.h"
#include "support/suite.h"

#include <stdlib.h>

static rig *test;

static void open_store(void)
{
    test = rig_open((rig_options){.max_records = 5});
}

static void close_store(void)
{
    rig_close(test);
}

static int first_rank(int game)
{
    store_load load = {.game = rig_id(game)};

    ck_assert_int_eq(rig_load(test, &load), STORE_OK);
    buffer_free(&load.bytes);
    return load.record_rank;
}

START_TEST(a_record_comes_back_whole)
{
    record entry = rig_record(7, 5000000000, "지뢰 '왕'; --");
    test_listing listing = {.difficulties = LIST("easy"),
                            .difficulty_count = 1,
                            .no_guess = true,
                            .max_hints = -1,
                            .limit = 1};

    entry.category.no_guess = true;
    entry.date_ms = 1798169366000;
    entry.score = 123;
    entry.hints_used = 2;
    entry.bbbv = 45;
    entry.rank = rig_win(test, entry);
    rig_reopen(test);
    ck_assert_int_eq(rig_list(test, &listing), STORE_OK);
    ck_assert_int_eq(listing.count, 1);

    const record *listed = listing.records;
    ck_assert(id_equal(&listed->game, &entry.game) && listed->category.no_guess);
    ck_assert_str_eq(listed->category.difficulty->name, "easy");
    ck_assert_str_eq(listed->player, entry.player);
    ck_assert(listed->time_ms == entry.time_ms && listed->date_ms == entry.date_ms);
    ck_assert(listed->score == 123 && listed->hints_used == 2 && listed->bbbv == 45);
    ck_assert(listed->rank == 1 && entry.rank == 1);
    free(listing.records);
    rig_expect(test, 7, 2, "setup win");
}

START_TEST(the_fastest_comes_first_and_the_earlier_of_a_tie)
{
    ck_assert_int_eq(rig_win(test, rig_record(1, 900, "")), 1);
    ck_assert_int_eq(rig_win(test, rig_record(2, 500, "")), 1);
    ck_assert_int_eq(rig_win(test, rig_record(3, 500, "")), 2);
    ck_assert_int_eq(rig_win(test, rig_record(4, 1000, "")), 4);
    rig_expect_listing(test, RIG_EVERYONE, "4: 1=2 2=3 3=1 4=4");
    ck_assert_int_eq(first_rank(1), 1);
    ck_assert_int_eq(first_rank(3), 2);
}

START_TEST(filters_and_pages_keep_the_unfiltered_ranks)
{
    for (int game = 1; game <= 5; game++) {
        record entry = rig_record(game, game, game % 2 ? "Ada" : "Bo");

        entry.hints_used = (5 - game) / 2;
        rig_win(test, entry);
    }
    rig_expect_listing(test, (test_listing){.player = "Ada", .max_hints = -1}, "3: 1=1 3=3 5=5");
    rig_expect_listing(test, (test_listing){.player = "ada", .max_hints = -1}, "0:");
    rig_expect_listing(test, (test_listing){.max_hints = 0}, "2: 4=4 5=5");
    rig_expect_listing(test, (test_listing){.player = "Ada", .max_hints = 1, .offset = 1},
                       "2: 5=5");
    rig_expect_listing(test, (test_listing){.max_hints = -1, .limit = 2, .offset = 1},
                       "5: 2=2 3=3");
    rig_expect_listing(test, (test_listing){.max_hints = -1, .offset = INT32_MAX}, "5:");
}

START_TEST(each_difficulty_and_kind_has_its_own_list)
{
    test_listing both = {
        .difficulties = LIST("hard", "medium", "easy"), .difficulty_count = 3, .max_hints = -1};

    for (int game = 1; game <= 6; game++) {
        record entry = rig_record(game, game, "");

        if (game % 2)
            entry.category.difficulty = ms_difficulty_find("hard");
        entry.category.no_guess = game > 4;
        rig_win(test, entry);
    }
    rig_expect_listing(test, both, "4: 1=1 2=3 1=2 2=4");
    both.limit = both.offset = 1;
    rig_expect_listing(test, both, "4: 2=3 2=4");
    both.no_guess = true;
    both.offset = 0;
    rig_expect_listing(test, both, "2: 1=5 1=6");
}

START_TEST(the_slowest_drop_off_a_full_list)
{
    for (int game = 1; game <= 5; game++)
        rig_win(test, rig_record(game, 10 * game, ""));
    ck_assert_int_eq(rig_win(test, rig_record(6, 50, "")), 0);
    ck_assert_int_eq(first_rank(6), 0);
    ck_assert_int_eq(rig_win(test, rig_record(7, 15, "")), 2);
    rig_expect_listing(test, RIG_EVERYONE, "5: 1=1 2=7 3=2 4=3 5=4");
    eventually(rig_metric(test, "store_games") == 2);

    test->options.max_records = 2;
    rig_reopen(test);
    rig_expect_listing(test, RIG_EVERYONE, "2: 1=1 2=7");
    ck_assert_int_eq(rig_metric(test, "store_games"), 5);
}

START_TEST(a_new_name_reaches_the_record)
{
    test_commit naming = rig_change(1, 2, " name");
    test_commit unrecorded = rig_change(2, 0, "setup");

    rig_win(test, rig_record(1, 10, "Ada"));
    naming.ended = true;
    naming.record_player = unrecorded.record_player = "Bo";
    ck_assert_int_eq(rig_commit(test, &naming), STORE_OK);
    ck_assert_int_eq(rig_commit(test, &unrecorded), STORE_OK);
    rig_expect_listing(test, (test_listing){.player = "Bo", .max_hints = -1}, "1: 1=1");
    rig_expect(test, 1, 3, "setup win name");
}

START_TEST(a_refused_commit_enters_no_record_and_no_name)
{
    record entry = rig_record(1, 5, "Bo");
    test_commit stale = rig_change(1, 1, " win");

    rig_win(test, rig_record(1, 10, "Ada"));
    stale.record = &entry;
    stale.record_player = "Bo";
    ck_assert_int_eq(rig_commit(test, &stale), STORE_CONFLICT);
    rig_expect_listing(test, (test_listing){.player = "Ada", .max_hints = -1}, "1: 1=1");
}

START_TEST(records_are_removed_by_game_or_by_player)
{
    for (int game = 1; game <= 4; game++)
        rig_win(test, rig_record(game, game, game % 2 ? "Ada" : "Bo"));
    ck_assert_int_eq(rig_remove(test, &(test_removal){.player = "Ada"}), STORE_OK);
    rig_expect_listing(test, RIG_EVERYONE, "2: 1=2 2=4");
    ck_assert_int_eq(rig_remove(test, &(test_removal){.game = rig_id(2)}), STORE_OK);
    ck_assert_int_eq(rig_remove(test, &(test_removal){.game = rig_id(99)}), STORE_OK);
    rig_expect_listing(test, RIG_EVERYONE, "1: 1=4");
    ck_assert_int_eq(first_rank(2), 2);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("store: records");
    TCase *records = suite_add_case(suite, "records");

    tcase_add_checked_fixture(records, open_store, close_store);
    tcase_add_test(records, a_record_comes_back_whole);
    tcase_add_test(records, the_fastest_comes_first_and_the_earlier_of_a_tie);
    tcase_add_test(records, filters_and_pages_keep_the_unfiltered_ranks);
    tcase_add_test(records, each_difficulty_and_kind_has_its_own_list);
    tcase_add_test(records, the_slowest_drop_off_a_full_list);
    tcase_add_test(records, a_new_name_reaches_the_record);
    tcase_add_test(records, a_refused_commit_enters_no_record_and_no_name);
    tcase_add_test(records, records_are_removed_by_game_or_by_player);
    return suite;
}
