/* Expiry and eviction, on either back end. */
#include "support/rig.h"
#include "support/suite.h"

#include <stdlib.h>

#define REMOVALS(cause) "store_removals_total{cause=\"" cause "\"}"

static void create_many(rig *test, int count, int64_t age_ms, bool ended)
{
    test_commit *commits = allocated(calloc(count, sizeof *commits));

    for (int game = 0; game < count; game++) {
        commits[game] = rig_change(game, 0, "setup");
        commits[game].active_ms -= age_ms + count - game;
        commits[game].ended = ended;
    }
    rig_commit_all(test, commits, count);
    free(commits);
}

START_TEST(games_go_when_their_time_is_up_and_stay_gone)
{
    rig *test = rig_open((rig_options){0});

    rig_create(test, 5000, DAY_MS - HOUR_MS, 0, false);
    rig_create(test, 5001, 0, 0, false);
    rig_create(test, 5002, DAY_MS, 0, true);
    create_many(test, 1000, DAY_MS, false);
    eventually(rig_metric(test, REMOVALS("expired")) == 1001);
    eventually(test->notices[999] == 1);
    ck_assert_int_eq(rig_append(test, 7, 1, " late"), STORE_NOT_FOUND);

    test->options.game_ttl_ms = 7 * (int64_t)DAY_MS;
    rig_reopen(test);
    ck_assert(!rig_has(test, 7) && !rig_has(test, 5002));
    ck_assert(rig_has(test, 5000) && rig_has(test, 5001));
    ck_assert_int_eq(rig_metric(test, "store_games"), 2);
    rig_close(test);
}

START_TEST(a_move_restarts_the_time)
{
    rig *test = rig_open((rig_options){0});

    rig_create(test, 1, 2 * HOUR_MS, 0, false);
    rig_create(test, 2, 2 * HOUR_MS, 0, false);
    rig_create(test, 3, 2 * DAY_MS, 0, false);
    eventually(!rig_has(test, 3));
    rig_append(test, 1, 1, " move");

    test->options.game_ttl_ms = HOUR_MS;
    rig_reopen(test);
    eventually(!rig_has(test, 2));
    rig_expect(test, 1, 2, "setup move");
    rig_close(test);
}

START_TEST(a_records_game_stays_as_long_as_the_record)
{
    rig *test = rig_open((rig_options){.max_records = 2});

    for (int game = 1; game <= 3; game++)
        rig_win(test, rig_record(game, 10 - game, ""));
    rig_create(test, 4, 0, 0, false);
    test->options.game_ttl_ms = 1;
    rig_reopen(test);
    eventually(!rig_has(test, 1) && !rig_has(test, 4));
    ck_assert(rig_has(test, 2) && rig_has(test, 3));

    rig_remove(test, &(test_removal){.game = rig_id(3)});
    eventually(!rig_has(test, 3));
    ck_assert(rig_has(test, 2));
    eventually(rig_metric(test, "store_bytes") == 0);
    rig_close(test);
}

START_TEST(ended_games_make_room_first_then_idle_ones_by_fewest_moves)
{
    rig *test = rig_open((rig_options){.max_games = 7});

    rig_win(test, rig_record(10, 1, ""));
    rig_create(test, 5, 9 * HOUR_MS, 30, false);
    rig_create(test, 2, 0, 1, true);
    rig_create(test, 4, 2 * HOUR_MS, 3, false);
    rig_create(test, 1, 1000, 99, true);
    rig_create(test, 3, 3 * HOUR_MS, 3, false);
    rig_create(test, 6, HOUR_MS - 5 * MINUTE_MS, 0, false);
    rig_create(test, 7, 9 * HOUR_MS, 0, false);
    rig_append(test, 7, 1, " back in play");

    for (int victim = 1; victim <= 5; victim++) {
        ck_assert(rig_has(test, victim));
        ck_assert_int_eq(rig_create(test, 100 + victim, 0, 0, false), STORE_OK);
        ck_assert(!rig_has(test, victim));
        ck_assert_int_ge(test->notices[victim], 1);
    }
    ck_assert_int_eq(rig_create(test, 200, 0, 0, false), STORE_FULL);
    ck_assert(!rig_has(test, 200) && rig_has(test, 6) && rig_has(test, 7) && rig_has(test, 10));
    ck_assert_int_eq(rig_append(test, 6, 1, " move"), STORE_OK);
    ck_assert_int_eq(rig_metric(test, REMOVALS("evicted_ended")), 2);
    ck_assert_int_eq(rig_metric(test, REMOVALS("evicted_idle")), 3);
    rig_close(test);
}

START_TEST(a_crowd_of_new_games_fills_the_store_exactly)
{
    rig *test = rig_open((rig_options){.max_games = 20});
    test_commit commits[50];
    int created = 0;

    create_many(test, 5, 0, true);
    for (int i = 0; i < LENGTH_OF(commits); i++)
        commits[i] = rig_change(100 + i, 0, "setup");
    rig_commit_all(test, commits, LENGTH_OF(commits));
    for (int i = 0; i < LENGTH_OF(commits); i++) {
        ck_assert_int_eq(commits[i].result, rig_has(test, 100 + i) ? STORE_OK : STORE_FULL);
        created += commits[i].result == STORE_OK;
    }
    ck_assert_int_eq(created, 20);
    rig_close(test);
}

/* A win and a start are queued together many times, so that some share a transaction. */
START_TEST(a_game_that_has_just_set_a_record_does_not_make_room_for_a_new_one)
{
    rig *test = rig_open((rig_options){.max_games = 1});

    ck_assert_int_eq(rig_create(test, 0, 0, 0, false), STORE_OK);
    for (int game = 0; game < 20; game++) {
        record entry = rig_record(game, 1000, "");
        test_commit both[] = {rig_change(game, 1, " win"), rig_change(game + 1, 0, "setup")};

        both[0].ended = true;
        both[0].record = &entry;
        rig_commit_all(test, both, LENGTH_OF(both));
        ck_assert_int_eq(both[0].record_rank, game + 1);
        if (both[1].result == STORE_FULL) /* with PostgreSQL it may overtake the win */
            rig_commit(test, &both[1]);
        ck_assert_int_eq(both[1].result, STORE_OK);
        ck_assert(rig_has(test, game));
    }
    rig_close(test);
}

START_TEST(bytes_are_limited_too_but_a_move_is_never_refused)
{
    rig *test = rig_open((rig_options){.max_bytes = 10000});
    char large[6001] = {0};

    memset(large, 'x', sizeof large - 1);
    create_many(test, 50, 0, true);
    ck_assert_int_eq(rig_append(test, 100, 0, large), STORE_OK);
    ck_assert(!rig_has(test, 20) && rig_has(test, 21));
    eventually(rig_metric(test, "store_bytes") == 29 * (5 + 128) + 6000 + 128);

    ck_assert_int_eq(rig_append(test, 100, 1, large), STORE_OK);
    eventually(!rig_has(test, 49));
    ck_assert_int_eq(rig_create(test, 101, 0, 0, false), STORE_FULL);
    rig_close(test);
}

START_TEST(a_lowered_limit_is_reached_without_refusing_new_games)
{
    rig *test = rig_open((rig_options){0});

    create_many(test, 2000, 0, true);
    test->options.max_games = 10;
    rig_reopen(test);
    ck_assert_int_eq(rig_create(test, 5000, 0, 0, false), STORE_OK);
    eventually(rig_metric(test, "store_games") == 10);
    ck_assert(!rig_has(test, 1990) && rig_has(test, 1991) && rig_has(test, 5000));
    rig_close(test);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("store: removal");
    TCase *removal = suite_add_case(suite, "removal");

    tcase_add_test(removal, games_go_when_their_time_is_up_and_stay_gone);
    tcase_add_test(removal, a_move_restarts_the_time);
    tcase_add_test(removal, a_records_game_stays_as_long_as_the_record);
    tcase_add_test(removal, ended_games_make_room_first_then_idle_ones_by_fewest_moves);
    tcase_add_test(removal, a_crowd_of_new_games_fills_the_store_exactly);
    tcase_add_test(removal, a_game_that_has_just_set_a_record_does_not_make_room_for_a_new_one);
    tcase_add_test(removal, bytes_are_limited_too_but_a_move_is_never_refused);
    tcase_add_test(removal, a_lowered_limit_is_reached_without_refusing_new_games);
    return suite;
}
