/* What a ranked win costs beside a full list of records, against a move in the same games. */
#include "base/clock.h"
#include "bench/contest.h"
#include "bench/full_lists.h"
#include "bench/usage.h"
#include "game/change.h"
#include "support/sqlite_file.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    GAMES = FULL_LIST, /* so that each win can displace a slower record */
    MOVES_A_GAME = 4,
    TARGET_TIMES = 2,
};

/* An easy game that one more dig wins. */
typedef struct endgame {
    char id[ID_TEXT_LENGTH + 1];
    ms_cell last, mine;
} endgame;

static endgame endgames[GAMES];

static void make(change wanted, int64_t now_ms, snapshot **game, buffer *history)
{
    draft next = {0};

    require(change_apply(&wanted, *game, now_ms, &next) == OUTCOME_OK, "a change was refused");
    buffer_add(history, next.history.data, next.history.size);
    snapshot_release(*game);
    *game = snapshot_retain(next.game);
    draft_clear(&next);
}

/* Digs each safe cell that does not win, and returns false if it finds none that does. */
static bool play_to_the_brink(endgame *ready, int64_t now_ms, snapshot **game, buffer *history)
{
    ms_size size = ms_game_view((*game)->minesweeper).size;
    bool can_win = false;

    for (int i = 0; i < ms_size_cells(size); i++) {
        ms_move dig = {.action = MS_DIG, .cell = ms_size_cell(size, i)};
        change wanted = {.kind = CHANGE_MOVES, .moves = &dig, .move_count = 1};
        draft trial = {0};

        if (change_apply(&wanted, *game, now_ms, &trial) == OUTCOME_OK) {
            ms_status status = snapshot_status(trial.game);

            if (status == MS_PLAYING)
                make(wanted, now_ms, game, history);
            else
                *(status == MS_WON ? &ready->last : &ready->mine) = dig.cell;
            can_win |= status == MS_WON && trial.game->stats.bbbv > 1;
        }
        draft_clear(&trial);
    }
    return can_win;
}

/* It began from two to three minutes ago. */
static test_commit make_endgame(endgame *ready, buffer *history)
{
    int64_t began_ms = clock_now_ms() - 2 * MINUTE_MS - (ready - endgames) * MINUTE_MS / GAMES;
    change start = {.kind = CHANGE_START, .setup.difficulty = ms_difficulty_at(0)};
    snapshot *game;
    id secret;
    bool is_ready;

    do {
        game = NULL;
        history->size = 0;
        require(random_fill(&start.setup.key, sizeof start.setup.key) && id_generate(&secret),
                "no randomness");
        make(start, began_ms, &game, history);
        is_ready = play_to_the_brink(ready, began_ms, &game, history);
        snapshot_release(game);
    } while (!is_ready);
    id_format(&secret, ready->id);
    return (test_commit){.game = id_public(&secret),
                         .bytes = history->data,
                         .size = history->size,
                         .active_ms = began_ms};
}

static test_daemon *open_beside(int64_t fastest_record_ms)
{
    static test_commit starts[GAMES];
    static buffer histories[GAMES];
    test_daemon *server = daemon_start(&(daemon_options){.prepare = contest_pin_server});

    daemon_terminate(server);
    rig *stored = full_lists_open(server->db);
    full_lists_fill(stored, 1, fastest_record_ms);
    for (int i = 0; i < GAMES; i++)
        starts[i] = make_endgame(&endgames[i], &histories[i]);
    rig_commit_all(stored, starts, GAMES);
    rig_close(stored);
    daemon_restart(server);
    return server;
}

/* ---- Passes, each of one request for every game ---- */

typedef struct pass {
    const char *route;
    bool is_on_mine;
    const char *expected; /* in each reply */
    int next;
} pass;

static bool ask(void *context, int lane, buffer *request)
{
    pass *self = context;
    char body[128];

    (void)lane;
    if (self->next == GAMES)
        return false;

    const endgame *game = &endgames[self->next++];
    ms_cell cell = self->is_on_mine ? game->mine : game->last;
    int size = snprintf(body, sizeof body, "{\"gameId\":\"%s\",\"row\":%d,\"col\":%d}", game->id,
                        cell.row, cell.col);
    buffer_add_format(request,
                      "POST " API "%s HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: %d\r\n\r\n%s",
                      self->route, size, body);
    return true;
}

static void hear(void *context, int lane, const char *body)
{
    (void)lane;
    require(strstr(body, ((pass *)context)->expected), "the reply was %s", body);
}

/* Returns the CPU of a request in µs, with the folding of the games that have ended. */
static double run_passes(const test_daemon *server, pass each, int count)
{
    double before = usage_cpu_seconds(server->process->pid);

    for (int i = 0; i < count; i++, each.next = 0)
        load_run(server->port, &(load_source){&each, ask, hear}, 0, NULL);
    sleep_ms(1000);
    return (usage_cpu_seconds(server->process->pid) - before) * 1e6 / (count * GAMES);
}

static const struct {
    const char *name;
    int64_t fastest_record_ms;
    pass ending;
} endings[] = {
    {"a loss, which has no record", 0, {"/dig", true, "\"lost\"", 0}},
    {"a ranked win, too slow for the list", 0, {"/dig", false, "\"won\"", 0}},
    {"a ranked win that enters the list", HOUR_MS, {"/dig", false, "\"won\"", 0}},
};

START_TEST(records)
{
    static const pass flagging = {"/flag", true, "\"playing\"", 0};
    double times[LENGTH_OF(endings)];

    printf("\n%-40s %10s %10s\n", "Beside 10,000 records, CPU µs", "the ending", "a move");
    for (int i = 0; i < LENGTH_OF(endings); i++) {
        test_daemon *server = open_beside(endings[i].fastest_record_ms);
        cpu_set_t allowed = contest_pin_load();

        run_passes(server, flagging, 2); /* fills the cache; six flags in all leave no mark */
        double move_us = run_passes(server, flagging, MOVES_A_GAME);
        double ending_us = run_passes(server, endings[i].ending, 1);

        printf("  %-37s %10.1f %10.1f\n", endings[i].name, ending_us, move_us);
        times[i] = ending_us / move_us;
        contest_run_on(&allowed);
        daemon_terminate(server);
        require(sqlite_file_run(server->db, "SELECT count(*) FROM records WHERE player = ''") ==
                    (endings[i].fastest_record_ms > 0 ? GAMES : 0),
                "the wrong number of wins entered the list");
        daemon_stop(server);
    }
    printf("\nTimes a move\n");
    for (int i = 1; i < LENGTH_OF(endings); i++)
        target_at_most(endings[i].name, times[i], TARGET_TIMES);
}

Suite *test_suite(void)
{
    return contest_suite(records);
}
