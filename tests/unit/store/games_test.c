/* Commits and loads, on either back end. */
#include "base/clock.h"
#include "support/rig.h"
#include "support/suite.h"

#include <stdlib.h>

static rig *test;

static void open_store(void)
{
    test = rig_open((rig_options){0});
}

static void close_store(void)
{
    rig_close(test);
}

START_TEST(commits_append_and_outlive_the_store)
{
    ck_assert_int_eq(rig_append(test, 1, 0, "setup"), STORE_OK);
    ck_assert_int_eq(rig_append(test, 1, 1, " one"), STORE_OK);
    rig_expect(test, 1, 2, "setup one");
    rig_reopen(test);
    ck_assert_int_eq(rig_append(test, 1, 2, " two"), STORE_OK);
    rig_expect(test, 1, 3, "setup one two");
    ck_assert(store_is_ready(test->db));
    ck_assert_int_lt(llabs(clock_now_ms() - clock_wall_ms()), MINUTE_MS);
}

START_TEST(a_commit_on_another_revision_changes_nothing)
{
    rig_append(test, 1, 0, "setup");
    rig_append(test, 1, 1, " one");
    ck_assert_int_eq(rig_append(test, 1, 0, "again"), STORE_CONFLICT);
    ck_assert_int_eq(rig_append(test, 1, 1, " stale"), STORE_CONFLICT);
    ck_assert_int_eq(rig_append(test, 1, 3, " early"), STORE_CONFLICT);
    rig_expect(test, 1, 2, "setup one");
    ck_assert_int_eq(rig_metric(test, "store_conflicts_total"), 3);
}

START_TEST(a_game_that_was_never_created_is_not_found)
{
    ck_assert_int_eq(rig_append(test, 1, 1, "move"), STORE_NOT_FOUND);
    ck_assert(!rig_has(test, 1));
}

START_TEST(a_load_of_the_current_revision_brings_no_bytes)
{
    store_load current = {.game = rig_id(1), .revision = 2};
    store_load stale = {.game = rig_id(1), .revision = 1};

    rig_append(test, 1, 0, "setup");
    rig_append(test, 1, 1, " one");
    ck_assert_int_eq(rig_load(test, &current), STORE_UNCHANGED);
    ck_assert_ptr_null(current.bytes.data);
    ck_assert_int_eq(rig_load(test, &stale), STORE_OK);
    ck_assert_int_eq(stale.revision, 2);
    ck_assert_str_eq(buffer_text(&stale.bytes), "setup one");
    buffer_free(&stale.bytes);
}

START_TEST(megabytes_of_any_byte_come_back_as_they_went)
{
    enum {
        PIECE = 512 << 10,
        PIECES = 4
    };
    uint8_t *bytes = allocated(malloc(PIECE * PIECES));
    store_load load = {.game = rig_id(1)};

    for (uint32_t i = 0; i < PIECE * PIECES; i++)
        bytes[i] = (uint8_t)(i * i / 251);
    for (uint32_t piece = 0; piece < PIECES; piece++) {
        test_commit commit = rig_change(1, piece, "");

        commit.bytes = bytes + piece * PIECE;
        commit.size = PIECE;
        commit.active_ms -= HOUR_MS; /* so that the upkeep at each start rewrites it */
        ck_assert_int_eq(rig_commit(test, &commit), STORE_OK);
        rig_reopen(test);
    }
    ck_assert_int_eq(rig_load(test, &load), STORE_OK);
    ck_assert_int_eq(load.bytes.size, PIECE * PIECES);
    ck_assert(memcmp(load.bytes.data, bytes, load.bytes.size) == 0);
    buffer_free(&load.bytes);
    free(bytes);
}

START_TEST(each_commit_of_a_crowd_gets_its_own_result)
{
    enum {
        GAMES = 3000
    };
    static const store_result expected[] = {STORE_OK, STORE_CONFLICT, STORE_NOT_FOUND, STORE_OK};
    static test_commit commits[GAMES];

    for (int i = 0; i < GAMES / 2; i++)
        commits[i] = rig_change(i / 2 * 4 + i % 2, 0, "setup");
    rig_commit_all(test, commits, GAMES / 2);
    for (int game = 0; game < GAMES; game++)
        commits[game] = rig_change(game, (game + 1) % 4, game % 8 ? "+a" : "+bb");
    rig_commit_all(test, commits, GAMES);

    for (int game = 0; game < GAMES; game++)
        require(commits[game].result == expected[game % 4], "game %d", game);
    for (int game = 0; game < GAMES; game += 100) {
        rig_expect(test, game, 2, game % 8 ? "setup+a" : "setup+bb");
        rig_expect(test, game + 1, 1, "setup");
        rig_expect(test, game + 3, 1, "+a");
    }
    eventually(rig_metric(test, "store_commit_batch_size_sum") == GAMES / 2 + GAMES);
    eventually(rig_metric(test, "store_games") == GAMES / 4 * 3);
}

/* A commit and a load that queue each other, as a session does. */
static store_commit chained_commit;
static store_load chained_load;

static void load_after_commit(store_request *request)
{
    require(request->result == STORE_OK, "a commit failed");
    store_queue_load(test->db, &chained_load);
}

static void commit_after_load(store_request *request)
{
    require(request->result == STORE_OK, "a load failed");
    buffer_free(&chained_load.bytes);
    chained_commit.revision = chained_load.revision;
    if (chained_commit.revision < 10)
        store_queue_commit(test->db, &chained_commit);
}

START_TEST(closing_finishes_the_requests_that_answers_queue)
{
    chained_commit = (store_commit){.request.done = load_after_commit,
                                    .game = rig_id(1),
                                    .bytes = "x",
                                    .size = 1,
                                    .active_ms = clock_now_ms()};
    chained_load = (store_load){.request.done = commit_after_load, .game = rig_id(1)};
    store_queue_commit(test->db, &chained_commit);
    rig_reopen(test);
    rig_expect(test, 1, 10, "xxxxxxxxxx");
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("store: games");
    TCase *games = suite_add_case(suite, "games");

    tcase_add_checked_fixture(games, open_store, close_store);
    tcase_add_test(games, commits_append_and_outlive_the_store);
    tcase_add_test(games, a_commit_on_another_revision_changes_nothing);
    tcase_add_test(games, a_game_that_was_never_created_is_not_found);
    tcase_add_test(games, a_load_of_the_current_revision_brings_no_bytes);
    tcase_add_test(games, megabytes_of_any_byte_come_back_as_they_went);
    tcase_add_test(games, each_commit_of_a_crowd_gets_its_own_result);
    tcase_add_test(games, closing_finishes_the_requests_that_answers_queue);
    return suite;
}
