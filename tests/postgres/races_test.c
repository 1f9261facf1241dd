/* Challenges on two daemons with one database. */
#include "support/challenge.h"
#include "support/cluster.h"
#include "support/fixture.h"
#include "support/metric.h"
#include "support/stored.h"

#include <pthread.h>

static test_daemon *other;

static void start_other(void)
{
    other = daemon_start(&(daemon_options){.db = server->db});
}

static void stop_other(void)
{
    cluster_check(server->db);
    daemon_stop(other);
}

START_TEST(a_replica_dies_in_mid_race)
{
    start_other();
    member ada = member_join(user, "'name':'Ada'");
    member bo = member_join(other->client, "'name':'Bo'");
    test_challenge race = challenge_make(other->client, "'race':true");
    wire *events = challenge_follow(server->port, &race);
    wire *doomed_events = challenge_follow(other->port, &race);

    challenge_post(other->client, "/challenge/join", &race);
    challenge_await_event(events, "total", "1");
    challenge_post(user, "/challenge/join", &race);
    challenge_await_event(doomed_events, "total", "2");
    challenge_post(other->client, "/challenge/start", &race);

    test_game adas = challenge_attempt(user, &race);
    test_game bos = challenge_attempt(other->client, &race);
    const reply *begun = play_state(&bos);
    int index = 0;
    while (play_cell(begun, index / 16, index % 16) != '#')
        index++;
    play_flag(&bos, index / 16, index % 16);
    challenge_await_event(events, "standings.1.progress", "%d", reply_int(begun, "progress"));
    daemon_kill(other);
    wire_close(doomed_events);

    /* Its racer and its host has only the token, and goes on through the replica that is left. */
    const reply *found = challenge_post(as_member(user, &bo), "/start", &race);
    assert_json(found, "{'gameId':'%s','version':2,'minesLeft':39}", bos.id);
    bos.client = user;
    play_mark(&bos, index / 16, index % 16, "none");
    play_to_end(&bos);
    assert_json(challenge_await_event(events, "standings.0.won", "1"),
                "{'status':'open','standings':[{'name':'Bo'},{'status':'playing'}]}");

    daemon_restart(other);
    assert_problem(client_get(other->client, API "/replay?watchId=%s", bos.watch_id), 409, "sealed",
                   NULL);
    play_resign(&adas);
    challenge_await_event(events, "status", "'closed'");
    assert_status(client_get(other->client, API "/replay?watchId=%s", bos.watch_id), 200);

    test_challenge rematch = challenge_of(
        client_post(as_member(other->client, &ada), API "/challenges", "after=%s", race.id));
    challenge_await_event(events, "next", "'%s'", rematch.id);
    wire_close(events);
    stop_other();
}

START_TEST(requests_at_once_through_both_give_one_board_one_attempt_and_every_move)
{
    start_other();
    challenge_expect_one_attempt_and_every_move(user, server->port, other->port);
    ck_assert_int_eq(metric_read(user, "boards_dealt_total") +
                         metric_read(other->client, "boards_dealt_total"),
                     2);
    stop_other();
}

/* As another replica would ban, but it commits only once a start is waiting for the account. */
static void *ban_slowly(void *unused)
{
    stored_run("UPDATE accounts SET standing = 2;"
               " DO $$ BEGIN WHILE NOT EXISTS (SELECT 1 FROM pg_locks WHERE NOT granted)"
               " LOOP PERFORM pg_sleep(0.01); END LOOP; END $$");
    return unused;
}

START_TEST(a_ban_that_overtakes_the_commit_of_an_attempt_refuses_it)
{
    pthread_t admin;

    member_join(user, "'name':'Ada'");
    test_challenge held = challenge_make(user, "'boards':1");

    ck_assert_int_eq(pthread_create(&admin, NULL, ban_slowly, NULL), 0);
    eventually(stored_run("SELECT count(*) FROM pg_stat_activity"
                          " WHERE datname = current_database() AND wait_event = 'PgSleep'") == 1);
    assert_problem(challenge_post(user, "/start", &held), 403, "not_allowed", NULL);
    pthread_join(admin, NULL);

    assert_json(client_get(user, API "/games"), "{'total':0}");
    ck_assert_int_eq(stored_run("SELECT count(*) FROM games"), 0);
    cluster_check(server->db);
}

Suite *test_suite(void)
{
    return fixture_suite("races across replicas", a_replica_dies_in_mid_race,
                         requests_at_once_through_both_give_one_board_one_attempt_and_every_move,
                         a_ban_that_overtakes_the_commit_of_an_attempt_refuses_it);
}
