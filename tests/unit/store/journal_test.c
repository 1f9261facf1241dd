/* What only the SQLite store has: the journal, folding, and a cache that it must ask. */
#include "store/sqlite/journal_entry.h"
#include "support/rig.h"
#include "support/sqlite_file.h"
#include "support/suite.h"

#include <stdlib.h>

static int64_t rows_folded(const rig *test)
{
    return sqlite_file_run(test->location, "SELECT count(*) FROM games");
}

static const journal_entry sample = {
    JOURNAL_CHANGE_ENDED, {{[0] = 7, [15] = 9}}, 258, 3, (1LL << 40) + 4, "hi", 2};

START_TEST(an_entry_has_a_fixed_form)
{
    static const uint8_t stored[] = {2, 7, 0, 0, 0, 0, 0, 0,   0,   0,  0,   0,   0,  0, 0,
                                     0, 9, 0, 0, 1, 2, 0, 0,   0,   3,  0,   0,   1,  0, 0,
                                     0, 0, 4, 0, 0, 0, 2, 'h', 'i', 89, 216, 249, 135};
    journal_format format = _i;
    size_t length = format == JOURNAL_CHECKED ? sizeof stored : sizeof stored - 4;
    journal_entry decoded;
    buffer encoded = {0};

    journal_entry_encode(&encoded, &sample);
    ck_assert_int_eq(encoded.size, sizeof stored);
    ck_assert_mem_eq(encoded.data, stored, sizeof stored);
    ck_assert_int_eq(journal_entry_decode(format, stored, length, &decoded), length);
    ck_assert(decoded.revision == 258 && decoded.moves == 3);
    ck_assert_int_eq(decoded.active_ms, sample.active_ms);
    for (size_t size = 0; size < length; size++)
        ck_assert_int_eq(journal_entry_decode(format, stored, size, &decoded), 0);
    buffer_free(&encoded);
}

START_TEST(any_bad_byte_is_noticed_and_the_next_entry_is_found)
{
    buffer row = {0};
    journal_entry decoded;

    journal_entry_encode(&row, &sample);
    size_t length = row.size;
    journal_entry_encode(&row, &sample);

    uint8_t *bytes = (uint8_t *)row.data;
    for (size_t at = 0; at < length; at++) {
        for (int change = 1; change < 256; change++) {
            bytes[at] ^= change;
            require(journal_entry_decode(JOURNAL_CHECKED, bytes, row.size, &decoded) == 0 &&
                        journal_entry_skip(JOURNAL_CHECKED, bytes, row.size) == length,
                    "byte %zu, changed by %d", at, change);
            bytes[at] ^= change;
        }
    }
    buffer_free(&row);
}

START_TEST(a_load_joins_the_row_and_the_journal_and_repeats_nothing)
{
    rig *test = rig_open((rig_options){0});

    rig_append(test, 1, 0, "keeps the journal from being trimmed");
    rig_create(test, 2, HOUR_MS, 0, false);
    eventually(rows_folded(test) == 1);
    rig_append(test, 2, 1, " move");
    rig_expect(test, 2, 2, "setup move");
    rig_reopen(test);
    rig_expect(test, 2, 2, "setup move");
    ck_assert_int_eq(rig_metric(test, "store_games"), 2);
    rig_close(test);
}

START_TEST(the_journal_neither_revives_nor_protects_a_folded_game)
{
    rig *test = rig_open((rig_options){.max_games = 3});

    rig_append(test, 1, 0, "keeps the journal from being trimmed");
    rig_create(test, 2, 1, 0, true);
    rig_create(test, 3, 0, 0, true);
    ck_assert_int_eq(rig_append(test, 4, 0, "evicts 2"), STORE_OK);
    rig_reopen(test);
    ck_assert(!rig_has(test, 2));
    ck_assert_int_eq(rig_append(test, 5, 0, "evicts 3"), STORE_OK);
    ck_assert(!rig_has(test, 3));
    rig_close(test);
}

START_TEST(a_game_expires_straight_from_the_journal)
{
    rig *test = rig_open((rig_options){.game_ttl_ms = 100});

    ck_assert_int_eq(rig_append(test, 1, 0, "setup"), STORE_OK);
    eventually(!rig_has(test, 1));
    rig_close(test);
}

START_TEST(games_in_use_stay_and_do_not_shield_the_others)
{
    enum {
        IN_USE = 600
    };
    static test_commit commits[IN_USE + 1];
    rig *test = rig_open((rig_options){0});

    test->games_in_use = IN_USE;
    for (int game = 0; game <= IN_USE; game++) {
        commits[game] = rig_change(game, 0, "setup");
        commits[game].active_ms -= 2 * DAY_MS - game;
    }
    rig_commit_all(test, commits, IN_USE + 1);
    eventually(!rig_has(test, IN_USE));
    ck_assert(rig_has(test, 0) && rig_has(test, IN_USE - 1));
    test->games_in_use = 0;
    eventually(rig_metric(test, "store_games") == 0);
    rig_close(test);
}

/* Games of two large commits each come and go, several times the journal's worth. */
START_TEST(under_steady_load_the_files_stop_growing)
{
    enum {
        GAMES = 500,
        ROUNDS = 40,
        MIB = 1 << 20
    };
    static test_commit commits[GAMES];
    static char bytes[2000];
    rig *test = rig_open((rig_options){.max_games = 2 * GAMES});

    memset(bytes, 'x', sizeof bytes - 1);
    rig_append(test, 0, 0, "keeps the journal from being trimmed");
    for (int step = 0; step < 2 * ROUNDS; step++) {
        for (int i = 0; i < GAMES; i++) {
            commits[i] = rig_change(1 + step / 2 * GAMES + i, step % 2, bytes);
            commits[i].ended = step % 2;
        }
        rig_commit_all(test, commits, GAMES);
        for (int i = 0; i < GAMES; i++)
            require(commits[i].result == STORE_OK, "step %d failed", step);
        ck_assert_int_lt(sqlite_file_size(test->location, ""), 28 * MIB);
        ck_assert_int_lt(sqlite_file_size(test->location, "-wal"), 24 * MIB);
    }
    rig_reopen(test);
    rig_expect(test, 0, 1, "keeps the journal from being trimmed");
    sqlite_file_check(test->location);
    rig_close(test);
}

START_TEST(a_database_in_memory_does_everything_and_keeps_nothing)
{
    rig *test = rig_open((rig_options){.location = ":memory:"});

    rig_win(test, rig_record(1, 10, "Ada"));
    rig_expect(test, 1, 2, "setup win");
    rig_expect_listing(test, RIG_EVERYONE, "1: 1=1");
    rig_reopen(test);
    ck_assert(!rig_has(test, 1));
    ck_assert_int_eq(sqlite_file_size(":memory:", ".lock"), -1);
    rig_close(test);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("store: journal");
    TCase *journal = suite_add_case(suite, "journal");

    tcase_add_loop_test(journal, an_entry_has_a_fixed_form, JOURNAL_UNCHECKED, JOURNAL_CHECKED + 1);
    tcase_add_test(journal, any_bad_byte_is_noticed_and_the_next_entry_is_found);
    tcase_add_test(journal, a_load_joins_the_row_and_the_journal_and_repeats_nothing);
    tcase_add_test(journal, the_journal_neither_revives_nor_protects_a_folded_game);
    tcase_add_test(journal, a_game_expires_straight_from_the_journal);
    tcase_add_test(journal, games_in_use_stay_and_do_not_shield_the_others);
    tcase_add_test(journal, under_steady_load_the_files_stop_growing);
    tcase_add_test(journal, a_database_in_memory_does_everything_and_keeps_nothing);
    return suite;
}
