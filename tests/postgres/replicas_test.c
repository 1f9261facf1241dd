/* Two daemons on one database. */
#include "support/audit.h"
#include "support/cluster.h"
#include "support/daemon.h"
#include "support/member.h"
#include "support/nginx.h"
#include "support/play.h"
#include "support/suite.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

static test_daemon *one, *other;

static void start_replicas(const char *const *args)
{
    one = daemon_start(&(daemon_options){.args = args});
    other = daemon_start(&(daemon_options){.args = args, .db = one->db});
}

static void stop_replicas(void)
{
    cluster_check(one->db);
    daemon_stop(other);
    daemon_stop(one);
}

static test_game through(const test_daemon *replica, test_game game)
{
    game.client = replica->client;
    return game;
}

START_TEST(behind_nginx_no_move_is_lost_to_a_killed_replica_or_a_database_crash)
{
    char port[16];

    start_replicas(LIST("--trusted-proxy", "127.0.0.1", "--rate-limit", "0"));
    (void)snprintf(port, sizeof port, "%d", other->port);
    other->options.args = LIST("--trusted-proxy", "127.0.0.1", "--rate-limit", "0", "--port", port);

    test_nginx *proxy = nginx_start(
        &(nginx_options){.upstream_port = one->port, .second_upstream_port = other->port});
    audit *players = audit_start(proxy->port, false);
    for (int round = 0; round < 2; round++) {
        audit_await(players, 300);
        daemon_kill(other);
        audit_await(players, 100);
        daemon_restart(other);
        audit_await(players, 300);
        cluster_control("restart");
    }
    audit_await(players, 300);
    eventually(client_get(other->client, "/readyz")->status == 200);
    audit_finish(players, other->client);
    nginx_stop(proxy);

    char *password = allocated(strdup(strchr(one->db + strlen("postgresql:"), ':') + 1));
    password[strcspn(password, "@")] = '\0';
    assert_contains(daemon_log(one), "storage is available again");
    assert_lacks(daemon_log(one), password);
    free(password);
    stop_replicas();
}

enum {
    RACERS = 8,
    FLAGS = 40,
};

static atomic_int times_seen[RACERS * FLAGS + 1];

static void *flag_away(void *argument)
{
    const test_game *game = argument;

    for (int accepted = 0; accepted < FLAGS;) {
        const reply *answer = play_flag(game, 0, 0);

        if (answer->status != 200) {
            assert_problem(answer, 503, "server_busy", NULL);
            continue;
        }
        int version = reply_int(answer, "version");
        require(version <= RACERS * FLAGS, "a move was doubled");
        times_seen[version]++;
        accepted++;
    }
    return NULL;
}

START_TEST(replicas_that_race_on_one_game_give_each_move_its_own_version)
{
    pthread_t threads[RACERS];
    test_game copies[RACERS];

    start_replicas(NULL);
    test_game game = play_start(one->client, "{}");
    for (int i = 0; i < RACERS; i++) {
        copies[i] = game;
        copies[i].client = client_open(i % 2 ? one->port : other->port);
        ck_assert_int_eq(pthread_create(&threads[i], NULL, flag_away, &copies[i]), 0);
    }
    for (int i = 0; i < RACERS; i++) {
        pthread_join(threads[i], NULL);
        client_close(copies[i].client);
    }
    for (int version = 1; version <= RACERS * FLAGS; version++)
        ck_assert_int_eq(times_seen[version], 1);
    assert_json(play_state(&game), "{'version':%d}", RACERS * FLAGS);
    stop_replicas();
}

START_TEST(moves_names_and_unranking_show_at_once_on_the_other_replica)
{
    start_replicas(NULL);
    test_game here = play_start(one->client, "{'difficulty':'expert'}");
    test_game there = through(other, here);

    assert_problem(play_hint(&there), 409, "not_started", NULL);
    play_dig(&here, 8, 8);
    assert_json(play_hint(&there), "{'version':2,'ranked':true}");
    play_with(&here, "/player", "'player':'Ada'");
    assert_json(play_state(&there), "{'player':'Ada'}");
    assert_status(client_post(other->client, API "/analyze", "{'gameId':'%s'}", here.id), 200);
    assert_json(play_state(&here), "{'ranked':false,'version':2}");
    play_resign(&there);
    assert_problem(play_dig(&here, 0, 0), 409, "game_over", NULL);
    stop_replicas();
}

START_TEST(records_are_one_list_for_all_replicas)
{
    start_replicas(NULL);
    test_game here = play_adopt(one->client, play_ranked_win(one->client, "'player':'Ada'"));
    test_game there = through(other, here);

    assert_json(play_state(&there), "{'record':{'rank':1}}");
    play_ranked_win(other->client, "'player':'Bo'");
    play_with(&there, "/player", "'player':'Cy'");
    assert_json(client_get(one->client, API "/records?noGuess=true"), "{'total':2}");
    assert_json(client_get(one->client, API "/records?noGuess=true&player=Cy"),
                "{'records':[{'watchId':'%s'}]}", here.watch_id);
    stop_replicas();
}

START_TEST(a_watcher_follows_a_game_played_on_the_other_replica)
{
    start_replicas(NULL);
    test_game game = play_start(one->client, "{'layout':['*.*','...']}");
    wire *stream = client_watch(other->client, game.watch_id);

    assert_json(wire_read_event(stream), "{'version':0}");
    play_dig(&game, 1, 1);
    assert_json(wire_read_event(stream), "{'version':1}");

    cluster_control("restart");
    eventually(play_with(&game, "/resign", "'version':1")->status != 503);
    assert_json(wire_read_event(stream), "{'version':2,'status':'lost'}");
    ck_assert_ptr_null(wire_read_event(stream));
    wire_close(stream);
    stop_replicas();
}

START_TEST(an_expired_game_is_gone_from_every_replica_and_its_watchers)
{
    start_replicas(LIST("--game-ttl", "3"));
    test_game here = play_start(one->client, "{}");
    test_game there = through(other, here);
    wire *stream = client_watch(other->client, here.watch_id);

    assert_json(wire_read_event(stream), "{'version':0}");
    ck_assert_ptr_null(wire_read_event(stream));
    assert_problem(play_state(&here), 400, "unknown_game", NULL);
    assert_problem(play_flag(&there, 0, 0), 400, "unknown_game", NULL);
    wire_close(stream);
    stop_replicas();
}

START_TEST(without_its_database_a_replica_is_alive_but_not_ready)
{
    test_daemon *server = daemon_start(NULL);
    test_game game = play_start(server->client, "{}");

    cluster_control("stop");
    const reply *move = play_flag(&game, 0, 0);
    const reply *state = play_state(&game);
    const reply *ready = client_get(server->client, "/readyz");
    const reply *alive = client_get(server->client, "/healthz");
    process *late = daemon_run(&(daemon_options){.db = server->db});
    cluster_control("start");

    assert_problem(move, 503, "storage_unavailable", NULL);
    assert_problem(state, 503, "storage_unavailable", NULL);
    ck_assert(ready->status == 503 && alive->status == 200 && late->status == 1);
    assert_contains(late->errors, "Connection refused");
    process_free(late);
    eventually(client_get(server->client, "/readyz")->status == 200);
    assert_json(play_flag(&game, 0, 0), "{'version':1}");
    daemon_stop(server);
}

enum {
    NAMES = 50
};

typedef struct claimant {
    client *user;
    bool renames;
    int won[NAMES];
} claimant;

static pthread_barrier_t starting_line;

static void *claim_names(void *argument)
{
    claimant *self = argument;

    for (int i = 0; i < NAMES; i++) {
        if (self->renames)
            member_join(self->user, "'bot':false");
        pthread_barrier_wait(&starting_line);

        const reply *answer =
            client_post(self->user, self->renames ? API "/account" : API "/accounts", "name=%s%d",
                        self->renames ? "ADA" : "ada", i);
        self->won[i] = answer->status == 200;
        if (!self->won[i])
            assert_problem(answer, 409, "name_taken", "name");
    }
    return NULL;
}

START_TEST(of_two_replicas_that_race_for_a_name_one_gets_it)
{
    pthread_t thread;

    start_replicas(NULL);
    claimant first = {.user = one->client};
    claimant second = {.user = other->client, .renames = true};
    pthread_barrier_init(&starting_line, NULL, 2);
    ck_assert_int_eq(pthread_create(&thread, NULL, claim_names, &second), 0);
    claim_names(&first);
    pthread_join(thread, NULL);
    for (int i = 0; i < NAMES; i++)
        ck_assert_int_eq(first.won[i] + second.won[i], 1);
    stop_replicas();
}

START_TEST(an_account_erased_on_one_replica_is_gone_from_the_other)
{
    start_replicas(NULL);
    member ada = member_join(one->client, "'name':'Ada'");
    test_game game = member_game_in_play(one->client);

    assert_status(client_delete(as_member(other->client, &ada), API "/account"), 204);
    assert_problem(play_state(&game), 400, "unknown_game", NULL);
    assert_status(client_post(one->client, API "/start", "{}"), 401);
    stop_replicas();
}

START_TEST(a_burst_of_starts_over_both_replicas_ends_no_more_games_than_it_must)
{
    wire *callers[120];

    start_replicas(NULL);
    for (int round = 0; round < 5; round++) {
        member player = member_join(one->client, "'name':'Player %d'", round);

        for (int i = 0; i < LENGTH_OF(callers); i++)
            callers[i] = wire_open(i % 2 ? one->port : other->port);
        for (int i = 0; i < LENGTH_OF(callers); i++)
            member_send(callers[i], &player, API "/start", "{}");
        for (int i = 0; i < LENGTH_OF(callers); i++) {
            assert_status(wire_read_reply(callers[i]), 200);
            wire_close(callers[i]);
        }
        assert_json(client_get(one->client, API "/games?limit=1"), "{'total':20}");
    }
    stop_replicas();
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("replicas");
    TCase *replicas = suite_add_case(suite, "replicas");

    tcase_add_test(replicas, behind_nginx_no_move_is_lost_to_a_killed_replica_or_a_database_crash);
    tcase_add_test(replicas, replicas_that_race_on_one_game_give_each_move_its_own_version);
    tcase_add_test(replicas, moves_names_and_unranking_show_at_once_on_the_other_replica);
    tcase_add_test(replicas, records_are_one_list_for_all_replicas);
    tcase_add_test(replicas, a_watcher_follows_a_game_played_on_the_other_replica);
    tcase_add_test(replicas, an_expired_game_is_gone_from_every_replica_and_its_watchers);
    tcase_add_test(replicas, without_its_database_a_replica_is_alive_but_not_ready);
    tcase_add_test(replicas, of_two_replicas_that_race_for_a_name_one_gets_it);
    tcase_add_test(replicas, an_account_erased_on_one_replica_is_gone_from_the_other);
    tcase_add_test(replicas, a_burst_of_starts_over_both_replicas_ends_no_more_games_than_it_must);
    return suite;
}
