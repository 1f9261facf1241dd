/* The path of a move, over a real SQLite store. */
#include "session/watcher.h"
#include "support/allocator.h"
#include "support/boards.h"
#include "support/metric.h"

#include <stdlib.h>

enum {
    WORKERS = 1,
    HEAVY_SIDE = 60, /* a board whose moves go to a worker */
};

static sessions *games;
static atomic_int calls_done;
static atomic_int wakes;
static id game_id;

static void open_with_cache(size_t cache_bytes)
{
    sessions_options options = {
        .store = {":memory:", .game_ttl_ms = 3600000, .max_games = 100000, .max_bytes = 1 << 30},
        .max_records = 10,
        .cache_bytes = cache_bytes,
        .workers = WORKERS,
    };
    failure why;

    games = allocated(sessions_open(&options, &why));
}

static void close_sessions(void)
{
    sessions_close(games);
}

static void count_call(session_call *call)
{
    (void)call;
    calls_done++;
}

static void submit(session_call *call, change wanted)
{
    *call = (session_call){.game = game_id, .change = wanted, .done = count_call};
    sessions_submit(games, call);
}

/* Returns the outcome, and the game's version afterwards if that is wanted. */
static outcome call_and_wait(change wanted, int *version)
{
    session_call call;
    int before = calls_done;

    submit(&call, wanted);
    eventually(calls_done > before);
    if (version && call.after)
        *version = snapshot_version(call.after);
    outcome result = call.outcome;
    session_call_clear(&call);
    return result;
}

static change start_of(int side)
{
    ck_assert(id_generate(&game_id));
    return (change){.kind = CHANGE_START, .setup = {.size = {side, side, side * side / 5}}};
}

static change one_move(ms_action action)
{
    static ms_move moves[] = {{.action = MS_DIG}, {.action = MS_FLAG, .cell = {4, 4}}};

    return (change){.kind = CHANGE_MOVES, .moves = &moves[action == MS_FLAG], .move_count = 1};
}

static int version_now(void)
{
    int version = -1;

    ck_assert_int_eq(call_and_wait((change){0}, &version), OUTCOME_OK);
    return version;
}

static int64_t gauge(const char *series)
{
    buffer out = {0};

    sessions_add_metrics(games, &out);

    int64_t value = metric_find(buffer_text(&out), series);
    buffer_free(&out);
    return value;
}

static atomic_bool worker_may_go;

static void hold_worker(pool_task *task)
{
    (void)task;
    eventually(worker_may_go);
}

START_TEST(changes_wait_their_turn_up_to_a_limit_while_reads_go_on)
{
    static session_call calls[SESSION_WAITING_LIMIT + 1];
    static pool_task holder = {.work = hold_worker, .done = hold_worker};

    open_with_cache(64 << 20);
    ck_assert_int_eq(call_and_wait(start_of(HEAVY_SIDE), NULL), OUTCOME_OK);
    ck_assert(pool_submit(sessions_workers(games), &holder));
    for (int i = 0; i < LENGTH_OF(calls); i++)
        submit(&calls[i], one_move(MS_FLAG));

    ck_assert_int_eq(call_and_wait(one_move(MS_FLAG), NULL), OUTCOME_BUSY);
    ck_assert_int_eq(version_now(), 0);
    calls_done = 0;
    worker_may_go = true;
    eventually(calls_done == LENGTH_OF(calls));
    for (int i = 0; i < LENGTH_OF(calls); i++) {
        ck_assert_int_eq(snapshot_version(calls[i].after), i + 1);
        session_call_clear(&calls[i]);
    }
}

START_TEST(the_cache_keeps_to_its_budget_and_loses_no_game)
{
    enum {
        BUDGET = 128 * 1024,
        GAMES = 600
    };
    static id started[GAMES];

    open_with_cache(BUDGET);
    for (int i = 0; i < GAMES; i++) {
        require(call_and_wait(start_of(9), NULL) == OUTCOME_OK, "game %d did not start", i);
        started[i] = game_id;
    }
    ck_assert_int_le(gauge("cache_bytes"), BUDGET);
    ck_assert_int_gt(gauge("cache_bytes"), BUDGET / 2);
    ck_assert_int_eq(gauge("cache_misses_total"), 0);

    for (int i = 0; i < GAMES; i += 10) {
        game_id = started[i];
        ck_assert_int_eq(version_now(), 0);
    }
    ck_assert_int_gt(gauge("cache_misses_total"), 0);
}

START_TEST(asking_for_unknown_games_leaves_nothing_behind)
{
    open_with_cache(1 << 20);
    ck_assert(id_generate(&game_id));
    ck_assert_int_eq(call_and_wait(one_move(MS_DIG), NULL), OUTCOME_UNKNOWN_GAME);
    ck_assert_int_eq(gauge("cache_games"), 0);
}

static void count_wake(watcher *reader)
{
    (void)reader;
    wakes++;
}

/* The version of the next state, or -1 if there is none. */
static int take_version(watcher *reader)
{
    bool ended;
    snapshot *news = watcher_take_news(reader, &ended);
    int version = news ? snapshot_version(news) : -1;

    snapshot_release(news);
    return version;
}

START_TEST(a_watcher_misses_no_move_until_it_falls_far_behind)
{
    session_call first;

    open_with_cache(_i == 0 ? 0 : 1 << 20);
    submit(&first, start_of(9));
    eventually(calls_done == 1);
    ck_assert_int_eq(call_and_wait(one_move(MS_FLAG), NULL), OUTCOME_OK);

    watcher reader = {.game = game_id, .wake = count_wake};
    watcher_start(&reader, games, first.after);
    eventually(wakes == 2);
    ck_assert_int_eq(call_and_wait((change){.kind = CHANGE_PLAYER, .player = "A"}, NULL),
                     OUTCOME_OK);
    ck_assert_int_eq(call_and_wait(one_move(MS_FLAG), NULL), OUTCOME_OK);
    for (int news = 0; news < 4; news++) /* the naming is news too, at the same version */
        ck_assert_int_eq(take_version(&reader), news < 2 ? news : news - 1);
    ck_assert_int_eq(take_version(&reader), -1);

    for (int i = 0; i <= WATCHER_BACKLOG; i++)
        ck_assert_int_eq(call_and_wait(one_move(MS_FLAG), NULL), OUTCOME_OK);
    ck_assert_int_eq(take_version(&reader), 3 + WATCHER_BACKLOG);
    watcher_stop(&reader);
    session_call_clear(&first);
}

/* With no cache, each change loads, decodes, copies, generates and commits. */
START_TEST(whichever_allocation_fails_a_change_is_whole_or_not_at_all)
{
    const change steps[] = {one_move(MS_DIG), {.kind = CHANGE_HINT, .explain = true}};
    int refusals = 0;

    open_with_cache(0);
    change start = start_of(9);
    start.setup.no_guess = true;
    ck_assert_int_eq(call_and_wait(start, NULL), OUTCOME_OK);

    for (int step = 0; step < LENGTH_OF(steps); step++) {
        outcome result = OUTCOME_BUSY;

        for (int nth = 1; result != OUTCOME_OK; nth++) {
            require(nth < 1000, "step %d never succeeds", step);
            allocator_fail_after(nth);
            result = call_and_wait(steps[step], NULL);
            allocator_fail_after(0);
            eventually(store_is_ready(sessions_store(games)));
            refusals += result != OUTCOME_OK;
            ck_assert(result != OUTCOME_UNKNOWN_GAME && result != OUTCOME_DAMAGED);
            ck_assert_int_eq(version_now(), step + (result == OUTCOME_OK));
        }
    }
    ck_assert_int_gt(refusals, 10);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("sessions");
    TCase *tests = suite_add_case(suite, "sessions");

    tcase_add_checked_fixture(tests, NULL, close_sessions);
    tcase_add_test(tests, changes_wait_their_turn_up_to_a_limit_while_reads_go_on);
    tcase_add_test(tests, the_cache_keeps_to_its_budget_and_loses_no_game);
    tcase_add_test(tests, asking_for_unknown_games_leaves_nothing_behind);
    tcase_add_loop_test(tests, a_watcher_misses_no_move_until_it_falls_far_behind, 0, 2);
    tcase_add_test(tests, whichever_allocation_fails_a_change_is_whole_or_not_at_all);
    return suite;
}
