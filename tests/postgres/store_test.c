/* What only the PostgreSQL store has: other servers on the same games, and a network. */
#include "base/clock.h"
#include "base/container.h"
#include "support/cluster.h"
#include "support/database.h"
#include "support/reply.h"
#include "support/rig.h"
#include "support/suite.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    RIVALS = 4,
    GAMES = 100,
    ROUNDS = 20,
};

typedef struct rival {
    rig_options options;
    int number;
    int accepted[GAMES];
} rival;

static void run_rivals(rival *rivals, rig_options options, void *(*work)(void *))
{
    pthread_t threads[RIVALS];

    for (int i = 0; i < RIVALS; i++) {
        rivals[i] = (rival){.options = options, .number = i};
        ck_assert_int_eq(pthread_create(&threads[i], NULL, work, &rivals[i]), 0);
    }
    for (int i = 0; i < RIVALS; i++)
        pthread_join(threads[i], NULL);
}

/* Tries every revision of every game, each rival in an order of its own. */
static void *race_for_revisions(void *argument)
{
    rival *self = argument;
    rig *test = rig_open(self->options);
    test_commit commits[GAMES];

    for (uint32_t revision = 0; revision < ROUNDS; revision++) {
        for (int i = 0; i < GAMES; i++)
            commits[i] =
                rig_change((i * (10 * self->number + 1) + revision) % GAMES, revision, "x");
        rig_commit_all(test, commits, GAMES);
        for (int i = 0; i < GAMES; i++) {
            store_result result = commits[i].result;

            require(result == STORE_OK || result == STORE_CONFLICT, "a commit gave %d", result);
            self->accepted[rig_number(&commits[i].game)] += result == STORE_OK;
        }
    }
    rig_close(test);
    return NULL;
}

START_TEST(stores_that_start_together_and_race_take_each_revision_once)
{
    char folder[SCRATCH_PATH_SIZE];
    char url[SCRATCH_PATH_SIZE];
    rival rivals[RIVALS];

    scratch_folder(folder);
    database_create(folder, url);
    run_rivals(rivals, (rig_options){.location = url}, race_for_revisions);

    rig *test = rig_open((rig_options){.location = url});
    for (int game = 0; game < GAMES; game++) {
        int accepted = 0;

        for (int i = 0; i < RIVALS; i++)
            accepted += rivals[i].accepted[game];
        ck_assert_int_eq(accepted, ROUNDS);
        rig_expect(test, game, ROUNDS, "xxxxxxxxxxxxxxxxxxxx");
    }
    cluster_check(url);
    rig_close(test);
    database_drop(url);
}

/* Each round wins a game, renames another rival's, and removes records, all at the limits. */
static void *race_for_records(void *argument)
{
    rival *self = argument;
    rig *test = rig_open(self->options);

    for (int round = 1; round <= 2 * ROUNDS; round++) {
        int game = round * RIVALS + self->number;
        record entry = rig_record(game, 1000 - round, "Ada");
        test_commit commits[] = {rig_change(game, 0, "win"), rig_change(game - 5, 1, "name")};

        commits[0].record = &entry;
        commits[1].record_player = "Bo";
        commits[0].ended = commits[1].ended = true;
        rig_commit_all(test, commits, 2);
        require(commits[0].result == STORE_OK, "a win gave %d", commits[0].result);
        require(commits[1].result != STORE_UNAVAILABLE, "a naming failed");
        if (round % 4 == self->number)
            require(rig_remove(test, &(test_removal){.player = "Bo"}) == STORE_OK, "no removal");
    }
    rig_close(test);
    return NULL;
}

START_TEST(records_names_and_eviction_from_all_sides_never_deadlock)
{
    rig *test = rig_open((rig_options){.max_records = 6, .max_games = 20});
    rival rivals[RIVALS];

    run_rivals(rivals, test->options, race_for_records);
    rig_reopen(test);
    eventually(rig_metric(test, "store_games") <= 20);
    ck_assert_int_le(cluster_run(test->location, "SELECT count(*) FROM minesweeper.records"), 6);
    cluster_check(test->location);
    rig_close(test);
}

/* As another replica names records: the game first. It commits once the removal waits for it. */
static void *swap_names_slowly(void *url)
{
    cluster_run(url, "SET search_path = minesweeper; UPDATE games SET moves = moves;"
                     " UPDATE records SET player = CASE player WHEN 'Bo' THEN 'Ada' ELSE 'Bo' END;"
                     " DO $$ BEGIN WHILE NOT EXISTS (SELECT 1 FROM pg_locks WHERE NOT granted)"
                     " LOOP PERFORM pg_sleep(0.01); END LOOP; END $$");
    return NULL;
}

START_TEST(removing_a_name_while_records_are_renamed_releases_the_right_games)
{
    static const char is_waiting[] = "SELECT count(*) FROM pg_stat_activity WHERE datname ="
                                     " current_database() AND wait_event = 'PgSleep'";
    rig *test = rig_open((rig_options){0});
    pthread_t namer;

    for (int game = 0; game < 2; game++) {
        record entry = rig_record(game, 1000, game == 0 ? "Ada" : "Bo");
        test_commit win = rig_change(game, 0, "win");

        win.record = &entry;
        win.ended = true;
        rig_commit_all(test, &win, 1);
    }
    ck_assert_int_eq(pthread_create(&namer, NULL, swap_names_slowly, test->location), 0);
    eventually(cluster_run(test->location, is_waiting) == 1);
    ck_assert_int_eq(rig_remove(test, &(test_removal){.player = "Bo"}), STORE_OK);
    pthread_join(namer, NULL);
    ck_assert_int_eq(cluster_run(test->location, "SELECT count(*) FROM minesweeper.records"), 1);
    cluster_check(test->location);
    rig_close(test);
}

static void *race_for_room(void *argument)
{
    rival *self = argument;
    rig *test = rig_open(self->options);

    for (int i = 0; i < ROUNDS; i++)
        self->accepted[0] += rig_append(test, i * RIVALS + self->number, 0, "setup") == STORE_OK;
    rig_close(test);
    return NULL;
}

START_TEST(the_limit_on_games_holds_across_stores)
{
    rig *test = rig_open((rig_options){.max_games = 50});
    rival rivals[RIVALS];
    int accepted = 0;

    run_rivals(rivals, test->options, race_for_room);
    for (int i = 0; i < RIVALS; i++)
        accepted += rivals[i].accepted[0];
    ck_assert_int_eq(accepted, 50);
    rig_close(test);
}

START_TEST(the_others_hear_of_each_change_and_removal)
{
    static test_commit commits[1000];
    rig *writer = rig_open((rig_options){.max_games = LENGTH_OF(commits)});
    rig *hearer = rig_open(writer->options);

    ck_assert(store_is_shared(writer->db));
    for (uint32_t revision = 0; revision < 2; revision++) {
        for (int game = 0; game < LENGTH_OF(commits); game++) {
            commits[game] = rig_change(game, revision, "x");
            commits[game].ended = game == 7;
        }
        rig_commit_all(writer, commits, LENGTH_OF(commits));
    }
    for (int game = 0; game < LENGTH_OF(commits); game++)
        eventually(hearer->notices[game] == 1);
    rig_append(writer, 2000, 0, "evicts 7");
    eventually(hearer->notices[7] == 2);
    ck_assert_int_eq(writer->notices[8], 0);
    rig_close(hearer);
    rig_close(writer);
}

static _Atomic(store *) closing_store;
static atomic_int loads_queued, loads_answered;

static void discard_load(store_request *request)
{
    store_load *load = CONTAINER_OF(request, store_load, request);

    buffer_free(&load->bytes);
    free(load);
    loads_answered++;
}

/* Dawdles, so that the store falls idle between one notice and the next. */
static void load_on_notice(void *context, const id *game)
{
    store_load *load = allocated(calloc(1, sizeof *load));

    (void)context;
    sleep_ms(10);
    load->request.done = discard_load;
    load->game = game ? *game : rig_id(0);
    loads_queued++;
    store_queue_load(closing_store, load);
}

START_TEST(a_notice_that_meets_closing_leaves_no_request_unanswered)
{
    rig *writer = rig_open((rig_options){0});
    test_commit commits[GAMES];
    failure why;

    store_options options = rig_store_options(writer->options);
    closing_store = store_open(&options, &(store_listener){.changed = load_on_notice}, &why);
    for (uint32_t revision = 0; revision < 2; revision++) {
        for (int game = 0; game < GAMES; game++)
            commits[game] = rig_change(game, revision, "x");
        rig_commit_all(writer, commits, GAMES);
    }
    eventually(loads_answered > 0);
    store_close(closing_store);
    ck_assert_int_eq(loads_answered, loads_queued);
    rig_close(writer);
}

START_TEST(a_long_history_is_sealed_into_chunks_and_goes_with_its_game)
{
    rig *test = rig_open((rig_options){0});
    char history[3 * 2000 + 1] = {0};

    rig_append(test, 1, 0, "");
    for (int piece = 0; piece < 3; piece++) {
        memset(history + piece * 2000, 'a' + piece, 2000);
        rig_append(test, 1, piece + 1, history + piece * 2000);
        eventually(cluster_run(test->location, "SELECT length(tail) FROM minesweeper.games") == 0);
    }
    rig_expect(test, 1, 4, history);
    test->options.game_ttl_ms = 1;
    rig_reopen(test);
    eventually(cluster_run(test->location, "SELECT count(*) FROM minesweeper.chunks") == 0);
    rig_close(test);
}

START_TEST(most_moves_add_nothing_to_the_indexes)
{
    static const char unindexed[] =
        "SELECT pg_stat_get_tuples_hot_updated('minesweeper.games'::regclass)";
    rig *test = rig_open((rig_options){0});

    for (uint32_t revision = 0; revision < 100; revision++)
        ck_assert_int_eq(rig_append(test, 1, revision, "move"), STORE_OK);
    rig_reopen(test); /* a connection reports its counts as it ends */
    eventually(cluster_run(test->location, unindexed) >= 85);
    rig_close(test);
}

static void expect_outage(rig *test)
{
    store_load load = {.game = rig_id(1)};
    test_listing listing = {.difficulties = LIST("easy"), .difficulty_count = 1, .limit = 1};

    ck_assert_int_eq(rig_append(test, 2, 0, "setup"), STORE_UNAVAILABLE);
    ck_assert(!store_is_ready(test->db));
    ck_assert_int_eq(rig_load(test, &load), STORE_UNAVAILABLE);
    ck_assert_int_eq(rig_list(test, &listing), STORE_UNAVAILABLE);
}

static void expect_recovery(rig *test)
{
    eventually(store_is_ready(test->db));
    ck_assert_int_eq(rig_append(test, 1, 1, " move"), STORE_OK);
    rig_expect(test, 1, 2, "setup move");
}

START_TEST(while_the_database_is_away_all_is_refused_and_then_all_recovers)
{
    rig *test = rig_open((rig_options){0});

    rig_append(test, 1, 0, "setup");
    cluster_control("stop");
    eventually(!store_is_ready(test->db));
    expect_outage(test);

    int general_notices = test->general_notices;
    cluster_control("start");
    expect_recovery(test);
    eventually(test->general_notices > general_notices);
    rig_close(test);
}

START_TEST(a_database_that_only_reads_is_an_outage)
{
    rig *test = rig_open((rig_options){0});

    rig_append(test, 1, 0, "setup");
    cluster_run(test->location,
                "DO $$ BEGIN EXECUTE format('ALTER DATABASE %I SET"
                " default_transaction_read_only = on', current_database()); END $$");
    cluster_signal_sessions(test->location, SIGTERM);
    eventually(!store_is_ready(test->db));
    expect_outage(test);
    cluster_run(test->location, "SET TRANSACTION READ WRITE; DO $$ BEGIN EXECUTE format("
                                "'ALTER DATABASE %I RESET ALL', current_database()); END $$");
    expect_recovery(test);
    rig_close(test);
}

/* New connections work, as after a failover that leaves the old ones hanging. */
START_TEST(a_hung_database_is_given_up_and_recovers)
{
    rig *test = rig_open((rig_options){0});

    rig_append(test, 1, 0, "setup");
    rig_expect(test, 1, 1, "setup");
    cluster_signal_sessions(test->location, SIGSTOP);

    int64_t began_ms = clock_now_ms();
    store_result result = rig_append(test, 2, 0, "setup");
    int64_t waited_ms = clock_now_ms() - began_ms;

    cluster_signal_sessions(test->location, SIGCONT);
    ck_assert_int_eq(result, STORE_UNAVAILABLE);
    ck_assert_int_lt(waited_ms, PATIENCE_MS / 2);
    expect_recovery(test);
    rig_close(test);
}

START_TEST(a_newer_releases_tables_are_refused)
{
    rig *test = rig_open((rig_options){0});

    cluster_run(test->location, "UPDATE minesweeper.schema_version SET version = 99");
    failure why = rig_refusal(test->location);
    assert_contains(why.text, "schema 99, from a newer release");
    rig_close(test);
}

START_TEST(no_failure_shows_any_part_of_a_password)
{
    static const char *const passwords[] = {"hunter2",         "hunter2@hunter3", "hunter2/hunter3",
                                            "hunter2?hunter3", "hunter2%zz",      "hunter2%00"};
    const char *cluster = strchr(allocated(getenv("MINESWEEPER_TEST_POSTGRES")), '@');
    char url[SCRATCH_PATH_SIZE];

    for (int i = 0; i < LENGTH_OF(passwords); i++) {
        (void)snprintf(url, sizeof url, "postgres://postgres:%s%s", passwords[i], cluster);

        failure why = rig_refusal(url);
        assert_contains(why.text, i == 0 ? "password authentication failed" : "percent-encode");
        assert_lacks(why.text, "hunter");
    }
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("store: PostgreSQL");
    TCase *shared = suite_add_case(suite, "shared");

    tcase_add_test(shared, stores_that_start_together_and_race_take_each_revision_once);
    tcase_add_test(shared, records_names_and_eviction_from_all_sides_never_deadlock);
    tcase_add_test(shared, removing_a_name_while_records_are_renamed_releases_the_right_games);
    tcase_add_test(shared, the_limit_on_games_holds_across_stores);
    tcase_add_test(shared, the_others_hear_of_each_change_and_removal);
    tcase_add_test(shared, a_notice_that_meets_closing_leaves_no_request_unanswered);
    tcase_add_test(shared, a_long_history_is_sealed_into_chunks_and_goes_with_its_game);
    tcase_add_test(shared, most_moves_add_nothing_to_the_indexes);
    tcase_add_test(shared, while_the_database_is_away_all_is_refused_and_then_all_recovers);
    tcase_add_test(shared, a_database_that_only_reads_is_an_outage);
    tcase_add_test(shared, a_hung_database_is_given_up_and_recovers);
    tcase_add_test(shared, a_newer_releases_tables_are_refused);
    tcase_add_test(shared, no_failure_shows_any_part_of_a_password);
    return suite;
}
