/* Locks that others hold, against the daemon. */
#include "sql/migration.h"
#include "store/postgres/state.h"
#include "support/challenge.h"
#include "support/cluster.h"
#include "support/fixture.h"
#include "tables/locks.h"

#include <libpq-fe.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

/* Runs statements in a transaction that lasts until PQfinish(). */
static PGconn *hold(const char *statements)
{
    PGconn *holder = PQconnectdb(server->db);

    PQclear(PQexec(holder, "BEGIN"));

    PGresult *result = PQexec(holder, statements);
    require(PQtransactionStatus(holder) == PQTRANS_INTRANS, "%s", PQerrorMessage(holder));
    PQclear(result);
    return holder;
}

static PGconn *hold_lock(int lock)
{
    char statement[80];

    (void)snprintf(statement, sizeof statement,
                   "SELECT pg_advisory_xact_lock(x'4d696e65'::int, %d)", lock);
    return hold(statement);
}

static int count(PGconn *holder, const char *query)
{
    PGresult *result = PQexec(holder, query);

    require(PQntuples(result) == 1, "%s", PQerrorMessage(holder));
    int number = (int)strtol(PQgetvalue(result, 0, 0), NULL, 10);
    PQclear(result);
    return number;
}

static void await_waiters(PGconn *holder, int waiters)
{
    eventually(count(holder, "SELECT count(*) FROM pg_locks WHERE NOT granted") == waiters);
}

/* Plays on for as long as a request of someone else's waits in vain. */
static void play_beside(const client_request *request, const test_game *game)
{
    wire *waiting = wire_open(server->port);
    int moves = 0;

    ck_assert(client_write(waiting, request));
    for (; !wire_has_news(waiting, 10); moves++) {
        assert_status(play_flag(game, 0, 2), 200);
        assert_status(client_get(user, "/readyz"), 200);
    }
    assert_problem(wire_read_reply(waiting), 503, "storage_unavailable", NULL);
    ck_assert_int_gt(moves, 2); /* one or two would have got through had they queued behind it */
    assert_lacks(daemon_log(server), "storage is unavailable");
    wire_close(waiting);
}

START_TEST(with_the_records_locked_a_listing_and_a_ranked_win_fail_alone)
{
    test_game game = small_game_in_play();
    const reply *won = play_ranked_win(user, "'player':'Ada'");
    test_game winner;
    char *body;

    do {
        winner = play_start(user, "{'noGuess':true}");
    } while (reply_find(play_dig(&winner, 4, 4), "stats"));

    PGconn *holder = hold("LOCK minesweeper.records");
    play_beside(&(client_request){.target = API "/records"}, &game);
    ck_assert_int_gt(
        asprintf(&body, "{\"gameId\":\"%s\",\"player\":\"Bo\"}", reply_text(won, "gameId")), 0);
    play_beside(&(client_request){.target = API "/player", .body = body}, &game);
    assert_problem(play_until_refused(&winner), 503, "storage_unavailable", NULL);
    assert_json(play_state(&winner), "{'status':'playing'}");
    small_game_win(&game);
    assert_json(client_post(user, API "/accounts", "name=Cy"), "{'name':'Cy'}");
    assert_lacks(daemon_log(server), "storage is unavailable");

    PQfinish(holder);
    assert_json(play_to_end(&winner), "{'status':'won','ranked':true}");
    assert_json(client_get(user, API "/records?noGuess=true"), "{'total':2}");
    free(body);
}

START_TEST(far_from_the_limits_nothing_waits_for_the_lock_on_room)
{
    PGconn *holder = hold_lock(PG_LOCK_ROOM);
    test_game game = small_game_in_play();

    small_game_win(&game);
    assert_lacks(daemon_log(server), "level=error");
    PQfinish(holder);
}

START_TEST(a_signal_ends_a_start_that_waits_for_a_migration)
{
    PGconn *holder = hold_lock(SQL_MIGRATION_LOCK);
    process *waiting = process_start(&(process_options){
        .program = daemon_program(), .args = LIST("--port", "0", "--db", server->db)});

    await_waiters(holder, 1);
    process_signal(waiting, SIGINT);
    ck_assert_int_eq(process_wait(waiting), 0);
    assert_contains(waiting->errors, "stopping before the database has opened");
    process_free(waiting);
    PQfinish(holder);
    daemon_restart(server);
}

static void expect_upgrade_to_be_refused(void)
{
    process *newer = daemon_run(&(daemon_options){.db = server->db});

    ck_assert_int_eq(newer->status, 1);
    assert_contains(newer->errors, "stop every replica before the upgrade");
    process_free(newer);
}

START_TEST(no_server_migrates_a_database_that_a_replica_is_using)
{
    cluster_run(server->db, "UPDATE minesweeper.schema_version SET version = 1");
    expect_upgrade_to_be_refused();
    small_game_in_play(); /* so that the replica's last statement is a notice */
    expect_upgrade_to_be_refused();
    cluster_run(server->db, "UPDATE minesweeper.schema_version SET version = 2");
}

START_TEST(near_a_limit_only_starts_wait_for_the_lock_on_room)
{
    restart_with("--max-games", "100");

    test_game game = small_game_in_play();
    PGconn *holder = hold_lock(PG_LOCK_ROOM);
    play_beside(&(client_request){.target = API "/start", .body = "{}"}, &game);
    PQfinish(holder);
    small_game_in_play();
}

START_TEST(moderation_that_waits_for_a_challenge_holds_up_no_win)
{
    restart_with("--admin-token", ADMIN_TOKEN);
    member_join(user, "'name':'Rude'");
    member_win(user, 0); /* a record, but too fast for a leaderboard */
    challenge_attempt(user, THE_DAILY);

    PGconn *holder = hold("SELECT FROM minesweeper.challenges FOR UPDATE");
    wire *admin = wire_open(server->port);
    ck_assert(client_write(
        admin, &(client_request){.target = API "/moderate",
                                 .headers = LIST("Authorization: Bearer " ADMIN_TOKEN),
                                 .body = "name=Rude&standing=verified&clearName=true"}));
    await_waiters(holder, 1);
    ck_assert_int_eq(count(holder, "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'"), 0);
    PQfinish(holder);
    assert_json(wire_read_reply(admin), "{'name':null,'standing':'verified'}");
    wire_close(admin);
}

START_TEST(a_rematch_that_is_refused_because_its_race_has_gone_is_not_made)
{
    restart_with("--admin-token", ADMIN_TOKEN);
    member ada = member_join(user, "'name':'Ada'");
    test_challenge race = challenge_make(user, "'race':true");
    wire *host = wire_open(server->port);
    char body[64];

    assert_status(challenge_post(user, "/challenge/join", &race), 200);
    cluster_run(server->db, "UPDATE minesweeper.challenges SET closes_ms = created_ms");
    (void)snprintf(body, sizeof body, "after=%s", race.id);

    PGconn *holder = hold("SELECT FROM minesweeper.accounts FOR UPDATE");
    member_send(host, &ada, API "/challenges", body);
    await_waiters(holder, 1);
    client_authorize(user, ADMIN_TOKEN);
    assert_status(client_delete(user, API "/challenge?challengeId=%s", race.id), 204);
    PQfinish(holder);
    assert_problem(wire_read_reply(host), 400, "unknown_challenge", "after");
    assert_json(client_get(as_member(user, &ada), API "/challenges"), "{'total':0}");
    wire_close(host);
}

START_TEST(a_start_that_waits_for_its_account_has_evicted_nothing_and_holds_up_no_other)
{
    restart_with("--max-games", "2");
    for (int i = 0; i < 2; i++) {
        test_game ended = small_game_in_play();

        small_game_win(&ended);
    }
    member ada = member_join(user, "'name':'Ada'");
    client_authorize(user, NULL);

    PGconn *holder = hold("SELECT FROM minesweeper.accounts FOR UPDATE");
    wire *owner = wire_open(server->port);
    member_send(owner, &ada, API "/start", "{}");
    await_waiters(holder, 1);
    ck_assert_int_eq(count(holder, "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'"), 0);
    assert_status(client_post(user, API "/start", "{}"), 200);
    PQfinish(holder);
    assert_status(wire_read_reply(owner), 200);
    ck_assert_int_eq(cluster_run(server->db, "SELECT count(*) FROM minesweeper.games"), 2);
    cluster_check(server->db);
    wire_close(owner);
}

static wire *send_hint(const test_daemon *replica, const test_game *game)
{
    wire *connection = wire_open(replica->port);
    char body[64];

    (void)snprintf(body, sizeof body, "gameId=%s", game->id);
    ck_assert(client_write(connection, &(client_request){.target = API "/hint", .body = body}));
    return connection;
}

START_TEST(the_time_outs_of_requests_that_wait_for_one_lock_do_not_add_up)
{
    enum {
        AWAITED = 14 /* over 5 s of time-outs, on two connections */
    };
    member ada = member_join(user, "'name':'Ada'");
    PGconn *holder = hold("SELECT FROM minesweeper.accounts FOR UPDATE");
    wire *starters[40];
    int started = 0;

    for (int i = 0; i < LENGTH_OF(starters); i++) {
        starters[i] = wire_open(server->port);
        member_send(starters[i], &ada, API "/start", "{}");
    }
    for (int i = 0; i < LENGTH_OF(starters); i++) {
        if (i == AWAITED)
            PQfinish(holder);
        started += wire_read_reply(starters[i])->status == 200;
        wire_close(starters[i]);
    }
    ck_assert_int_lt(started, 10); /* the rest had given up before the lock was free */
    assert_status(client_post(user, API "/start", "{}"), 200);
}

START_TEST(a_challenge_that_is_stored_is_not_refused_for_the_wait_to_read_it)
{
    const client_request listing = {.target = API "/leaderboard"};
    member ada = member_join(user, "'name':'Ada'");
    PGconn *holder = hold("LOCK minesweeper.bests");
    PGconn *delayer = hold("SELECT FROM minesweeper.accounts FOR UPDATE");
    wire *host = wire_open(server->port);
    wire *readers[8];

    /* The readers come after its token has been looked up, and before it is stored. */
    member_send(host, &ada, API "/challenges", "{}");
    await_waiters(holder, 1);
    for (int i = 0; i < LENGTH_OF(readers); i++) {
        readers[i] = wire_open(server->port);
        ck_assert(client_write(readers[i], &listing));
        sleep_ms(30); /* so that the sixth begins within its 5 s, and ends after them */
    }
    PQfinish(delayer);
    assert_json(wire_read_reply(host), "{'status':'open'}");
    wire_close(host);
    for (int i = 0; i < LENGTH_OF(readers); i++) {
        assert_problem(wire_read_reply(readers[i]), 503, "storage_unavailable", NULL);
        wire_close(readers[i]);
    }
    PQfinish(holder);
}

START_TEST(the_time_outs_of_reading_back_do_not_add_up_either)
{
    member ada = member_join(user, "'name':'Ada'");
    PGconn *holder = hold("LOCK minesweeper.rank_counts");
    wire *hosts[30];
    int answered = 0;

    daemon_open_and_pause(server, hosts, LENGTH_OF(hosts));
    for (int i = 0; i < LENGTH_OF(hosts); i++)
        member_send(hosts[i], &ada, API "/challenges", "difficulty=easy");
    process_signal(server->process, SIGCONT);
    sleep_ms(13000); /* the 10 s that they may queue for, a last time-out, and some to spare */
    PQfinish(holder);
    for (int i = 0; i < LENGTH_OF(hosts); i++) {
        answered += wire_read_reply(hosts[i])->status == 200;
        wire_close(hosts[i]);
    }
    ck_assert_int_lt(answered, 5); /* the rest had given up before the lock was free */
}

START_TEST(an_account_whose_owner_is_just_coming_back_is_not_replaced)
{
    restart_with("--max-accounts", "2");
    member_join(user, "'name':'Oldest'");
    member_join(user, "'name':'Older'");
    cluster_run(server->db, "UPDATE minesweeper.accounts SET used_ms = (name = 'Older')::int");

    PGconn *holder = hold("UPDATE minesweeper.accounts SET used_ms = created_ms"
                          " WHERE name = 'Oldest'");
    client_authorize(user, NULL);
    assert_status(client_post(user, API "/accounts", "{}"), 200);
    PQfinish(holder);
    assert_status(client_get(user, API "/account?name=Oldest"), 200);
    assert_status(client_get(user, API "/account?name=Older"), 400);
}

START_TEST(a_move_spares_the_game_that_a_twenty_first_was_about_to_end)
{
    test_daemon *other = daemon_start(&(daemon_options){.db = server->db});
    member ada = member_join(user, "'name':'Ada'");
    wire *starter = wire_open(server->port);
    test_game games[20];

    for (int i = 0; i < LENGTH_OF(games); i++)
        games[i] = member_game_in_play(user);
    sleep_ms(2); /* so that the next move is later than all of those */

    PGconn *holder = hold("SELECT FROM minesweeper.games FOR UPDATE");
    wire *mover = send_hint(other, &games[0]);
    await_waiters(holder, 1);
    member_send(starter, &ada, API "/start", "{}");
    await_waiters(holder, 2);
    PQfinish(holder);
    assert_status(wire_read_reply(mover), 200);
    assert_status(wire_read_reply(starter), 200);
    assert_json(play_state(&games[0]), "{'status':'playing'}");
    assert_json(play_state(&games[1]), "{'lastMove':{'action':'resign'}}");
    assert_json(client_get(user, API "/games?status=lost"), "{'total':1}");
    wire_close(mover);
    wire_close(starter);
    daemon_stop(other);
}

START_TEST(a_twenty_first_game_is_kept_though_all_the_others_have_moved_since_it_began)
{
    member ada = member_join(user, "'name':'Ada'");
    wire *starter = wire_open(server->port);
    test_game games[20];
    wire *movers[LENGTH_OF(games)];

    for (int i = 0; i < LENGTH_OF(games); i++)
        games[i] = member_game_in_play(user);

    PGconn *holder = hold("SELECT FROM minesweeper.accounts FOR UPDATE");
    member_send(starter, &ada, API "/start", "{}");
    await_waiters(holder, 1);
    sleep_ms(2);
    /* All at once, since the start waits only a second. */
    for (int i = 0; i < LENGTH_OF(games); i++)
        movers[i] = send_hint(server, &games[i]);
    for (int i = 0; i < LENGTH_OF(games); i++) {
        assert_status(wire_read_reply(movers[i]), 200);
        wire_close(movers[i]);
    }
    PQfinish(holder);

    const reply *started = wire_read_reply(starter);
    assert_status(client_get(user, API "/state?gameId=%s", reply_text(started, "gameId")), 200);
    assert_json(client_get(user, API "/games?status=lost"), "{'total':1}");
    wire_close(starter);
}

START_TEST(a_dig_on_a_mine_stands_though_its_result_waits_in_vain)
{
    member_join(user, "'name':'Ada'");
    test_challenge held = challenge_make(user, "'boards':2,'difficulty':'medium'");
    test_game attempt = challenge_attempt(user, &held);
    PGconn *upkeep = hold_lock(LOCK_UPKEEP);
    PGconn *holder = hold("SELECT FROM minesweeper.challenges FOR UPDATE");
    const reply *lost = challenge_blunder(&attempt);

    assert_json(lost, "{'status':'lost'}");
    assert_json(challenge_read(user, &held), "{'you':{'played':0}}");
    PQfinish(holder);
    assert_json(client_post(user, API "/start", "challengeId=%s&boardNumber=2", held.id),
                "{'status':'playing'}");
    assert_json(challenge_read(user, &held), "{'you':{'played':1,'progress':%d,'timeMs':%d}}",
                reply_int(lost, "progress"), reply_int(lost, "elapsedMs"));
    PQfinish(upkeep);
}

/* Loses a game of the client's account, whose result is then left to upkeep. */
static void lose_unsettled(const test_game *game)
{
    PGconn *holder = hold("SELECT FROM minesweeper.accounts FOR UPDATE");

    assert_json(challenge_blunder(game), "{'status':'lost'}");
    PQfinish(holder);
}

START_TEST(a_loss_that_upkeep_has_yet_to_write_ends_a_streak_and_survives_its_game)
{
    restart_with("--admin-token", ADMIN_TOKEN);
    member ada = member_join(user, "'name':'Ada'");
    PGconn *upkeep = hold_lock(LOCK_UPKEEP);
    test_game games[] = {member_game_in_play(user), member_game_in_play(user)};

    member_win(user, 0);
    lose_unsettled(&games[0]);
    member_win(user, 0);
    assert_json(client_get(user, API "/account"), "{'statistics':[{'played':3,'bestStreak':1}]}");

    lose_unsettled(&games[1]);
    client_authorize(user, ADMIN_TOKEN);
    assert_status(client_delete(user, API "/games?watchId=%s", games[1].watch_id), 204);
    assert_json(client_get(as_member(user, &ada), API "/account"), "{'statistics':[{'played':4}]}");
    PQfinish(upkeep);
}

/* Its first dig, and then a mine. */
static void send_losing_digs(wire *connection, const member *who, const test_game *game)
{
    char digs[160];

    (void)snprintf(digs, sizeof digs,
                   "{\"gameId\":\"%s\",\"moves\":[{\"action\":\"dig\",\"row\":0,\"col\":0},"
                   "{\"action\":\"dig\",\"row\":0,\"col\":2}]}",
                   game->id);
    member_send(connection, who, API "/moves", digs);
}

START_TEST(a_loss_keeps_its_whole_history_though_its_tail_is_sealed_meanwhile)
{
    member ada = member_join(user, "'name':'Ada'");
    test_game game = play_start(user, "{" SMALL_LAYOUT "}");
    wire *digger = wire_open(server->port);
    PGconn *account = hold("SELECT FROM minesweeper.accounts FOR UPDATE");
    PGconn *sealer =
        hold("INSERT INTO minesweeper.chunks SELECT id, 0, tail FROM minesweeper.games;"
             " UPDATE minesweeper.games SET tail = ''");

    send_losing_digs(digger, &ada, &game);
    await_waiters(sealer, 1);
    PQclear(PQexec(sealer, "COMMIT"));
    eventually(count(sealer, "SELECT count(*) FROM minesweeper.abandoned") == 1);
    ck_assert_int_eq(count(sealer, "SELECT length(history) FROM minesweeper.abandoned"),
                     count(sealer, "SELECT size FROM minesweeper.games"));
    PQfinish(account);
    PQfinish(sealer);
    assert_json(wire_read_reply(digger), "{'status':'lost'}");
    wire_close(digger);
}

START_TEST(a_dig_that_wins_waits_as_long_as_one_on_a_mine_would)
{
    member ada = member_join(user, "'name':'Ada'");
    test_game blocked = play_start(user, "{}");
    test_game game = play_start(user, "{'layout':['*.']}");
    wire *blocker = wire_open(server->port);
    wire *winner = wire_open(server->port);
    char body[128];

    (void)snprintf(body, sizeof body, "SELECT FROM minesweeper.games WHERE id = '%s' FOR UPDATE",
                   blocked.watch_id);
    PGconn *holder = hold(body);
    (void)snprintf(body, sizeof body, "gameId=%s&row=0&col=1", blocked.id);
    member_send(blocker, &ada, API "/flag", body);
    await_waiters(holder, 1);
    (void)snprintf(body, sizeof body, "gameId=%s&row=0&col=1", game.id);
    member_send(winner, &ada, API "/dig", body);
    ck_assert(!wire_has_news(winner, 200));
    PQfinish(holder);
    assert_json(wire_read_reply(winner), "{'status':'won','version':1}");
    assert_json(client_get(user, API "/games?status=won"), "{'total':1}");
    cluster_check(server->db);
    wire_close(blocker);
    wire_close(winner);
}

START_TEST(a_twenty_first_game_does_not_take_one_that_is_lost_for_undug)
{
    test_daemon *other = daemon_start(&(daemon_options){.db = server->db});
    member ada = member_join(user, "'name':'Ada'");
    test_game oldest = play_start(user, "{" SMALL_LAYOUT "}");
    wire *digger = wire_open(other->port);
    wire *starter = wire_open(server->port);

    for (int i = 1; i < 20; i++)
        play_start(user, "{}");

    PGconn *holder = hold("SELECT FROM minesweeper.games FOR UPDATE");
    send_losing_digs(digger, &ada, &oldest);
    await_waiters(holder, 1);
    member_send(starter, &ada, API "/start", "{}");
    await_waiters(holder, 2);
    PQfinish(holder);
    assert_json(wire_read_reply(digger), "{'status':'lost'}");
    assert_status(wire_read_reply(starter), 200);
    assert_json(play_state(&oldest), "{'status':'lost'}");
    assert_json(client_get(user, API "/games?status=lost"), "{'total':1}");
    wire_close(digger);
    wire_close(starter);
    daemon_stop(other);
}

START_TEST(a_dig_on_a_mine_is_not_overtaken_while_the_writers_are_busy)
{
    test_daemon *other = daemon_start(&(daemon_options){.db = server->db});
    member ada = member_join(user, "'name':'Ada'");
    test_game game = play_start(user, "{" SMALL_LAYOUT "}");
    wire *callers[] = {wire_open(server->port), wire_open(server->port), wire_open(server->port)};

    PGconn *holder = hold("SELECT FROM minesweeper.accounts FOR UPDATE");
    member_send(callers[0], &ada, API "/start", "{}");
    member_send(callers[1], &ada, API "/start", "{}");
    await_waiters(holder, 2);
    send_losing_digs(callers[2], &ada, &game);

    game.client = other->client;
    eventually(reply_find(play_state(&game), "stats"));
    assert_problem(play_flag(&game, 0, 2), 409, "game_over", NULL);

    daemon_kill(server); /* so the other replica has to write the result */
    PQfinish(holder);
    as_member(other->client, &ada);
    eventually(reply_int(client_get(other->client, API "/games?status=lost"), "total") == 1);
    assert_json(client_get(other->client, API "/games"), "{'games':[{'progress':%d,'bbbv':%d}]}",
                reply_int(play_state(&game), "progress"),
                reply_int(play_state(&game), "stats.bbbv"));
    for (int i = 0; i < LENGTH_OF(callers); i++)
        wire_close(callers[i]);
    daemon_stop(other);
}

Suite *test_suite(void)
{
    return fixture_suite(
        "postgres: locks", with_the_records_locked_a_listing_and_a_ranked_win_fail_alone,
        far_from_the_limits_nothing_waits_for_the_lock_on_room,
        a_signal_ends_a_start_that_waits_for_a_migration,
        no_server_migrates_a_database_that_a_replica_is_using,
        near_a_limit_only_starts_wait_for_the_lock_on_room,
        moderation_that_waits_for_a_challenge_holds_up_no_win,
        a_rematch_that_is_refused_because_its_race_has_gone_is_not_made,
        a_start_that_waits_for_its_account_has_evicted_nothing_and_holds_up_no_other,
        the_time_outs_of_requests_that_wait_for_one_lock_do_not_add_up,
        a_challenge_that_is_stored_is_not_refused_for_the_wait_to_read_it,
        the_time_outs_of_reading_back_do_not_add_up_either,
        an_account_whose_owner_is_just_coming_back_is_not_replaced,
        a_move_spares_the_game_that_a_twenty_first_was_about_to_end,
        a_twenty_first_game_is_kept_though_all_the_others_have_moved_since_it_began,
        a_dig_on_a_mine_stands_though_its_result_waits_in_vain,
        a_dig_on_a_mine_is_not_overtaken_while_the_writers_are_busy,
        a_loss_that_upkeep_has_yet_to_write_ends_a_streak_and_survives_its_game,
        a_twenty_first_game_does_not_take_one_that_is_lost_for_undug,
        a_loss_keeps_its_whole_history_though_its_tail_is_sealed_meanwhile,
        a_dig_that_wins_waits_as_long_as_one_on_a_mine_would);
}
