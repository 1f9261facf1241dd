/* Accounts through crashes, midnights and limits. `make check-postgres` runs these too. */
#include "base/id.h"
#include "support/cluster.h"
#include "support/fixture.h"
#include "support/member.h"
#include "support/metric.h"
#include "support/stored.h"
#include "support/wrong_clock.h"

#include <pthread.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#define BOARD API "/leaderboard?" MEMBER_GAME

/* ---- kill -9 ---- */

/* Has the daemon hang just after one step of a transaction. */
static void stall_after(const char *event)
{
    stored_add_trigger(event, stored_is_postgres()
                                  ? "PERFORM pg_sleep(60)"
                                  : "SELECT (WITH RECURSIVE ever (n) AS (SELECT 1 UNION ALL SELECT "
                                    "n FROM ever) SELECT count(*) FROM ever)");
}

static bool is_stalled(void)
{
    sqlite3 *file;
    bool is_held = true;

    if (stored_is_postgres())
        return stored_run("SELECT count(*) FROM pg_stat_activity"
                          " WHERE wait_event = 'PgSleep'");
    ck_assert_int_eq(sqlite3_open(server->db, &file), SQLITE_OK);
    sqlite3_busy_timeout(file, 100); /* far longer than the whole transaction takes */
    if (sqlite3_exec(file, "BEGIN IMMEDIATE; COMMIT", NULL, NULL, NULL) != SQLITE_BUSY)
        is_held = false;
    sqlite3_close(file);
    return is_held;
}

static void kill_during(const char *event, const member *who, const char *target, const char *body)
{
    stall_after(event);

    wire *doomed = wire_open(server->port);
    member_send(doomed, who, target, body);
    eventually(is_stalled());
    daemon_kill(server);
    wire_close(doomed);
    if (stored_is_postgres())
        cluster_signal_sessions(server->db, SIGTERM);
    stored_drop_trigger();
    daemon_restart(server);
}

/* Digs what is proved until one batch is left, and writes that as the body of /moves. */
static void play_up_to_the_win(const test_game *game, buffer *body)
{
    for (;;) {
        const reply *state = play_state(game);
        char *board = allocated(json_dumps(reply_find(state, "board"), 0));
        const reply *analysis = client_post(user, API "/analyze", "{'board':%s,'mines':%d}", board,
                                            reply_int(state, "mines"));
        int count = reply_length(analysis, "safe");

        free(board);
        body->size = 0;
        buffer_add_format(body, "{\"gameId\":\"%s\",\"moves\":[", game->id);
        for (int i = 0; i < count; i++) {
            const json_t *cell = json_array_get(reply_find(analysis, "safe"), (size_t)i);

            buffer_add_format(body, "%s{\"action\":\"dig\",\"row\":%d,\"col\":%d}", i ? "," : "",
                              (int)json_integer_value(json_object_get(cell, "row")),
                              (int)json_integer_value(json_object_get(cell, "col")));
        }
        buffer_add_text(body, "]}");
        buffer_text(body);
        if (reply_int(state, "opened") + count + reply_int(state, "mines") ==
            reply_int(state, "rows") * reply_int(state, "cols"))
            return;
        /* A cell that is proved safe may open more than itself, and so win before its time. */
        if (reply_find(client_post(user, API "/moves", "%s", body->data), "stats")) {
            body->size = 0;
            return;
        }
    }
}

static void expect_statistics_to_match_a_recount(void)
{
    int won = reply_int(client_get(user, API "/games?status=won"), "total");
    int lost = reply_int(client_get(user, API "/games?status=lost"), "total");

    assert_json(client_get(user, API "/account"), "{'statistics':[{'played':%d,'won':%d}]}",
                won + lost, won);
    ck_assert_int_eq(reply_int(client_get(user, API "/records?" MEMBER_GAME), "total"), won);
    ck_assert_int_eq(reply_int(client_get(user, BOARD), "total"), won > 0);
}

static const char *const start_steps[] = {"INSERT ON games", "INSERT ON owners", "INSERT ON plays",
                                          "UPDATE ON totals"};

START_TEST(a_start_killed_at_any_step_leaves_nothing)
{
    restart_with(ANY_SPEED);
    member ada = member_join(user, "'name':'Ada'");

    member_win(user, 0);
    for (int step = 0; step < LENGTH_OF(start_steps); step++) {
        kill_during(start_steps[step], &ada, API "/start", "noGuess=true");
        assert_json(client_get(user, API "/games"), "{'total':1}");
        ck_assert_int_eq(stored_run("SELECT count(*) FROM games"), 1);
        expect_statistics_to_match_a_recount();
    }
}

static const char *const win_steps[] = {
    "UPDATE ON games",       "UPDATE ON plays",  "INSERT ON statistics", "INSERT ON bests",
    "INSERT ON rank_counts", "UPDATE ON totals", "INSERT ON records"};

START_TEST(a_win_killed_at_any_step_counts_once_when_it_is_sent_again)
{
    buffer last_moves = {0};
    test_game game;
    member ada;

    restart_with(ANY_SPEED);
    while (last_moves.size == 0) {
        if (last_moves.data)
            assert_status(client_delete(user, API "/account"), 204);
        ada = member_join(user, "'name':'Ada'");
        game = member_game_in_play(user);
        play_up_to_the_win(&game, &last_moves);
    }
    for (int step = 0; step < LENGTH_OF(win_steps); step++) {
        kill_during(win_steps[step], &ada, API "/moves", last_moves.data);
        assert_json(play_state(&game), "{'status':'playing'}");
        assert_json(client_get(user, API "/account"), "{'statistics':[]}");
        assert_json(client_get(user, BOARD), "{'total':0}");
    }
    assert_json(client_post(user, API "/moves", "%s", last_moves.data), "{'status':'won'}");
    daemon_kill(server);
    daemon_restart(server);
    assert_problem(client_post(user, API "/moves", "%s", last_moves.data), 409, "game_over", NULL);
    assert_json(client_get(user, API "/games"), "{'games':[{'status':'won'}]}");
    expect_statistics_to_match_a_recount();
    buffer_free(&last_moves);
}

START_TEST(upkeep_finishes_an_erasure_that_was_killed_halfway)
{
    member ada = member_join(user, "'name':'Ada'");
    test_game game = member_game_in_play(user);

    /* What is left once the account's own rows have gone, and before its games have. */
    daemon_kill(server);
    stored_run(
        "INSERT INTO erasures SELECT id FROM accounts; DELETE FROM accounts; DELETE FROM plays");
    daemon_restart(server);
    eventually(play_state(&game)->status == 400);
    assert_status(client_get(as_member(user, &ada), API "/account"), 401);
}

/* ---- Erasure during play ---- */

typedef struct player {
    member who;
    atomic_int starts;
    buffer watch_ids;
} player;

static void *play_until_erased(void *argument)
{
    player *self = argument;
    client *own = as_member(client_open(server->port), &self->who);
    const reply *started;

    while ((started = client_post(own, API "/start", "{}"))->status == 200) {
        test_game game = play_adopt(own, started);

        buffer_add(&self->watch_ids, game.watch_id, sizeof game.watch_id);
        self->starts++;
        ck_assert_int_lt(play_dig(&game, 4, 4)->status, 500);
        if (self->starts % 2)
            ck_assert_int_lt(play_resign(&game)->status, 500);
    }
    assert_problem(started, 401, "unauthorized", NULL);
    client_close(own);
    return NULL;
}

START_TEST(an_erasure_during_play_leaves_no_game_and_no_row)
{
    member ada = member_join(user, "'name':'Ada'");
    player players[3] = {{.who = ada}, {.who = ada}, {.who = ada}};
    pthread_t threads[LENGTH_OF(players)];

    for (int i = 0; i < LENGTH_OF(players); i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, play_until_erased, &players[i]), 0);
    eventually(players[0].starts + players[1].starts + players[2].starts > 300);
    assert_status(client_delete(user, API "/account"), 204);
    for (int i = 0; i < LENGTH_OF(players); i++) {
        buffer *ids = &players[i].watch_ids;

        pthread_join(threads[i], NULL);
        for (size_t at = 0; at < ids->size; at += PLAY_ID_SIZE)
            assert_status(client_get(user, API "/state?watchId=%s", ids->data + at), 400);
        buffer_free(ids);
    }
    ck_assert_int_eq(stored_run("SELECT (SELECT count(*) FROM plays)"
                                " + (SELECT count(*) FROM statistics)"
                                " + (SELECT count(*) FROM owners)"
                                " + (SELECT count(*) FROM names)"
                                " + (SELECT count(*) FROM games)"
                                " + (SELECT sum(amount) FROM totals)"),
                     0);
    if (stored_is_postgres())
        cluster_check(server->db);
}

/* ---- Time ---- */

START_TEST(a_new_day_week_and_month_begin_at_the_servers_midnight)
{
    restart_with(ANY_SPEED, SEOUL);
    restart_before_midnight(600);
    member_join(user, "'name':'Ada'");
    const reply *sunday = member_win(user, 0);

    restart_before_midnight(-1);
    assert_json(client_get(user, BOARD "&period=week"),
                "{'total':0,'from':'2027-01-31T15:00:00.000Z','until':'2027-02-07T15:00:00.000Z'}");
    const reply *monday = member_win(user, reply_int(sunday, "elapsedMs") + 1);
    for (const char *const *period = LIST("day", "week", "month"); *period; period++) {
        assert_json(client_get(user, BOARD "&period=%s", *period), "{'you':{'watchId':'%s'}}",
                    reply_text(monday, "watchId"));
        assert_json(client_get(user, BOARD "&period=%s&date=2027-01-31", *period),
                    "{'until':'2027-01-31T15:00:00.000Z','you':{'watchId':'%s'}}",
                    reply_text(sunday, "watchId"));
    }
    assert_json(client_get(user, BOARD), "{'you':{'watchId':'%s'}}", reply_text(sunday, "watchId"));
}

START_TEST(at_the_limit_the_account_unused_for_longest_gives_way_unless_it_has_a_claim)
{
    restart_with(ANY_SPEED, "--max-accounts", "5", "--admin-token", ADMIN_TOKEN);
    member_join(user, "'name':'Champion'");
    member_win(user, 0);
    member_join(user, "'name':'Verified'");
    member regular = member_join(user, "'name':'Regular'");
    member_join(user, "'name':'Oldest'");
    sleep_ms(2); /* so that the next is later */
    member_join(user, "'name':'Older'");
    client_authorize(user, ADMIN_TOKEN);
    client_post(user, API "/moderate", "name=Verified&standing=verified");

    restart_with_clock(29 * DAY_S);
    assert_problem(client_post(user, API "/accounts", "{}"), 503, "server_full", NULL);
    assert_status(client_get(as_member(user, &regular), API "/account"), 200);
    restart_with_clock(31 * DAY_S);
    /* Once a new game has made the clock credible, upkeep moves the champion out of the way. */
    play_start(user, "{}");
    restart_with_clock(31 * DAY_S);
    eventually(
        stored_run("SELECT count(*) FROM accounts WHERE used_ms > created_ms + %d000", DAY_S) == 2);
    assert_status(client_post(user, API "/accounts", "{}"), 200);
    assert_status(client_get(user, API "/account?name=Oldest"), 400);
    assert_status(client_get(user, API "/account?name=Older"), 200);
    assert_status(client_post(user, API "/accounts", "name=Oldest"), 200);
    assert_problem(client_post(user, API "/accounts", "{}"), 503, "server_full", NULL);
}

START_TEST(a_banned_champion_has_no_claim_to_stay)
{
    restart_with(ANY_SPEED, "--max-accounts", "1", "--admin-token", ADMIN_TOKEN);
    member_join(user, "'name':'Cheat'");
    member_win(user, 0);
    client_authorize(user, ADMIN_TOKEN);
    stored_run("UPDATE accounts SET used_ms = 1");
    assert_problem(client_post(user, API "/accounts", "{}"), 503, "server_full", NULL);

    assert_status(client_post(user, API "/moderate", "name=Cheat&standing=banned"), 200);
    stored_run("UPDATE accounts SET used_ms = 1");
    assert_status(client_post(user, API "/accounts", "{}"), 200);
    assert_status(client_get(user, API "/account?name=Cheat"), 400);
}

START_TEST(renamings_that_wait_behind_a_slow_one_are_refused_for_its_cost)
{
    wire *callers[16];
    char authorization[96];
    int refused = 0;

    restart_with("--trusted-proxy", "127.0.0.1", "--rate-limit", "10", ANY_SPEED);
    member ada = member_join(user, "'name':'Ada'");

    member_win(user, 0);
    (void)snprintf(authorization, sizeof authorization, "Authorization: Bearer %s", ada.token);
    stored_add_trigger("UPDATE ON accounts",
                       stored_is_postgres()
                           ? "PERFORM pg_sleep(0.1)"
                           : "SELECT (WITH RECURSIVE long (n) AS (SELECT 1 UNION ALL SELECT 1 FROM"
                             " long LIMIT 1000000) SELECT count(*) FROM long)");
    daemon_send_at_once(
        server,
        &(client_request){.target = API "/account",
                          .headers = LIST(authorization, "X-Forwarded-For: 192.0.2.1"),
                          .body = "name=Grace"},
        callers, LENGTH_OF(callers));
    for (int i = 0; i < LENGTH_OF(callers); i++) {
        refused += wire_read_reply(callers[i])->status == 429;
        wire_close(callers[i]);
    }
    ck_assert_int_gt(refused, 0);
    assert_json(client_get(user, API "/account"), "{'name':'Grace'}");
}

/* ---- Room ---- */

START_TEST(old_rows_of_history_make_room_and_statistics_stay)
{
    member_join(user, "'name':'Ada'");
    test_game game = member_game_in_play(user);

    play_resign(&game);
    stored_add_ballast(1 << 20);
    eventually(metric_read(user, "store_bytes") > 1 << 20);
    restart_with("--max-db-mb", "2");
    eventually(reply_int(client_get(user, API "/games"), "total") == 0);
    assert_contains(daemon_log(server), "kind=\"history\" rows=1");
    assert_json(client_get(user, API "/account"), "{'statistics':[{'played':1}]}");
}

START_TEST(a_game_that_is_evicted_after_a_dig_is_a_loss_and_an_undug_one_is_nothing)
{
    member ada = member_join(user, "'name':'Ada'");
    test_game dug = member_game_in_play(user);
    int progress = reply_int(play_state(&dug), "progress");
    test_game undug = play_start(user, "{'noGuess':true}");

    play_flag(&undug, 0, 0);
    server->options.args = LIST("--max-games", "2");
    restart_with_clock(2 * 3600); /* a game in play gives way only after an idle hour */
    client_authorize(user, NULL);
    for (int i = 0; i < 2; i++)
        play_start(user, "{}");
    assert_problem(play_state(&dug), 400, "unknown_game", NULL);
    eventually(metric_read(user, "store_removals_total{cause=\"evicted_idle\"}") == 2);

    as_member(user, &ada);
    eventually(reply_int(client_get(user, API "/games?status=lost"), "total") == 1 &&
               reply_int(client_get(user, API "/games"), "total") == 1);
    assert_json(client_get(user, API "/games"),
                "{'games':[{'watchId':'%s','progress':%d,'hasReplay':false}]}", dug.watch_id,
                progress);
    assert_json(client_get(user, API "/account"),
                "{'statistics':[{'played':1,'won':0,'best':null}]}");
}

START_TEST(a_removal_that_fails_leaves_no_time_listed_without_its_replay)
{
    restart_with(ANY_SPEED, "--admin-token", ADMIN_TOKEN);
    member_join(user, "'name':'Ada'");
    test_game won = play_adopt(user, member_win(user, 0));

    stored_add_trigger("DELETE ON records", "INSERT INTO erasures VALUES (NULL)");
    client_authorize(user, ADMIN_TOKEN);
    ck_assert_int_ge(client_delete(user, API "/games?watchId=%s", won.watch_id)->status, 500);
    stored_drop_trigger();
    assert_json(client_get(user, API "/records?" MEMBER_GAME), "{'total':1}");
    assert_status(client_get(user, API "/replay?watchId=%s", won.watch_id), 200);
}

/* ---- Secrets ---- */

/* pg_dump writes bytes in hex. */
static bool holds(const char *bytes, size_t size, const void *wanted, size_t length)
{
    buffer hex = {0};

    for (size_t i = 0; i < length; i++)
        buffer_add_format(&hex, "%02x", ((const uint8_t *)wanted)[i]);

    bool is_there =
        memmem(bytes, size, wanted, length) || memmem(bytes, size, allocated(hex.data), hex.size);
    buffer_free(&hex);
    return is_there;
}

static void expect_no_secret(const char *bytes, size_t size, const char *secret)
{
    const size_t telling_part = 12;
    id raw;

    require(!holds(bytes, size, secret, telling_part), "%s is there as text", secret);
    require(!id_parse(secret, strlen(secret), &raw) || !holds(bytes, size, &raw, sizeof raw),
            "%s is there as bytes", secret);
}

static void add_database(buffer *out)
{
    if (stored_is_postgres()) {
        process *dump =
            process_run(&(process_options){.program = "pg_dump", .args = LIST(server->db)});

        buffer_add_text(out, dump->output);
        process_free(dump);
        return;
    }
    for (const char *const *suffix = LIST("", "-wal"); *suffix; suffix++) {
        char path[2 * SCRATCH_PATH_SIZE];
        size_t size;

        (void)snprintf(path, sizeof path, "%s%s", server->db, *suffix);
        char *bytes = scratch_read(path, &size);
        buffer_add(out, bytes, size);
        free(bytes);
    }
}

START_TEST(no_token_and_no_game_id_is_in_the_database_or_the_log)
{
    restart_with(ANY_SPEED, "--access-log", "--log-level", "debug");
    member first = member_join(user, "'name':'Lovelace'");
    test_game won = play_adopt(user, member_win(user, 0));
    test_game in_play = member_game_in_play(user);
    member second = member_of(client_post(user, API "/account/token", "{}"));
    buffer kept = {0};

    client_post(as_member(user, &second), API "/account/cookie", "{}");
    client_get(user, API "/games");
    add_database(&kept);
    ck_assert_ptr_nonnull(memmem(allocated(kept.data), kept.size, "Lovelace", strlen("Lovelace")));
    assert_contains(daemon_log(server), "/api/game/account/token");
    buffer_add_text(&kept, daemon_log(server));
    for (const char *const *secret = LIST(first.token + 4, second.token + 4, won.id, in_play.id);
         *secret; secret++)
        expect_no_secret(allocated(kept.data), kept.size, *secret);
    buffer_free(&kept);
}

/* ---- Damage ---- */

START_TEST(a_row_of_history_that_names_no_known_difficulty_counts_as_a_custom_boards)
{
    restart_with(ANY_SPEED);
    member_join(user, "'name':'Ada'");
    test_game game = member_game_in_play(user);

    stored_run("UPDATE plays SET difficulty = 'eaty'");
    assert_json(play_to_end(&game), "{'status':'won'}");
    assert_json(client_get(user, API "/games"),
                "{'games':[{'difficulty':'custom','ranked':false,'status':'won'}]}");
    assert_json(client_get(user, BOARD), "{'total':0}");
}

Suite *test_suite(void)
{
    return fixture_suite(
        "accounts under stress", a_start_killed_at_any_step_leaves_nothing,
        a_win_killed_at_any_step_counts_once_when_it_is_sent_again,
        upkeep_finishes_an_erasure_that_was_killed_halfway,
        an_erasure_during_play_leaves_no_game_and_no_row,
        a_new_day_week_and_month_begin_at_the_servers_midnight,
        at_the_limit_the_account_unused_for_longest_gives_way_unless_it_has_a_claim,
        a_banned_champion_has_no_claim_to_stay,
        renamings_that_wait_behind_a_slow_one_are_refused_for_its_cost,
        old_rows_of_history_make_room_and_statistics_stay,
        a_game_that_is_evicted_after_a_dig_is_a_loss_and_an_undug_one_is_nothing,
        a_removal_that_fails_leaves_no_time_listed_without_its_replay,
        no_token_and_no_game_id_is_in_the_database_or_the_log,
        a_row_of_history_that_names_no_known_difficulty_counts_as_a_custom_boards);
}
