/* No acknowledged move is lost: not to a crash, a full disk, eviction or expiry. */
#include "base/clock.h"
#include "store/batcher.h"
#include "support/audit.h"
#include "support/daemon.h"
#include "support/metric.h"
#include "support/play.h"
#include "support/sqlite_file.h"
#include "support/suite.h"

#include <stdio.h>
#include <sys/resource.h>

START_TEST(every_acknowledged_state_survives_repeated_kills)
{
    test_daemon *server =
        daemon_start(&(daemon_options){.args = LIST("--cache-mb", _i ? "0" : "9")});
    audit *players = audit_start(server->port, false);

    for (int round = 0; round < 6; round++) {
        audit_await(players, 300);
        daemon_kill(server);
        daemon_restart(server);
        audit_move(players, server->port);
    }
    audit_finish(players, server->client);
    sqlite_file_check(server->db);
    daemon_stop(server);
}

START_TEST(the_clock_runs_on_and_a_record_stays_across_a_kill)
{
    test_daemon *server = daemon_start(NULL);
    test_game game = play_start(server->client, "{'layout':['*.*','...']}");
    test_game winner =
        play_adopt(server->client, play_ranked_win(server->client, "'player':'Ada'"));

    play_dig(&game, 1, 1);
    int before_ms = reply_int(play_state(&game), "elapsedMs");
    daemon_kill(server);
    sleep_ms(50);
    daemon_restart(server);
    ck_assert_int_ge(reply_int(play_state(&game), "elapsedMs"), before_ms + 45);
    assert_json(client_get(server->client, API "/records?noGuess=true"),
                "{'records':[{'player':'Ada','watchId':'%s'}]}", winner.watch_id);
    assert_json(play_state(&winner), "{'status':'won','record':{'rank':1}}");
    daemon_stop(server);
}

/* To the daemon, a limit on the size of its files is as good as a full disk. */
static void limit_files(const test_daemon *server, rlim_t bytes)
{
    struct rlimit limit;

    ck_assert_int_eq(getrlimit(RLIMIT_FSIZE, &limit), 0);
    limit.rlim_cur = bytes < limit.rlim_max ? bytes : limit.rlim_max;
    ck_assert_int_eq(prlimit(server->process->pid, RLIMIT_FSIZE, &limit, NULL), 0);
}

START_TEST(a_full_disk_refuses_moves_changes_nothing_and_clears_by_itself)
{
    test_daemon *server = daemon_start(NULL);
    test_game game = play_start(server->client, "{'layout':['*.*','...']}");
    audit *players = audit_start(server->port, false);

    audit_await(players, 200);
    limit_files(server, 16 << 10);
    eventually(client_get(server->client, "/readyz")->status == 503);
    assert_problem(play_dig(&game, 1, 1), 503, "storage_unavailable", NULL);
    assert_problem(client_post(server->client, API "/start", "{}"), 503, "storage_unavailable",
                   NULL);
    assert_json(play_state(&game), "{'version':0,'status':'ready'}");
    assert_status(client_get(server->client, "/healthz"), 200);
    eventually(strstr(daemon_log(server), "storage is unavailable"));

    limit_files(server, RLIM_INFINITY);
    eventually(client_get(server->client, "/readyz")->status == 200);
    assert_json(play_dig(&game, 1, 1), "{'version':1}");
    audit_await(players, 200);
    daemon_kill(server);
    daemon_restart(server);
    audit_finish(players, server->client);
    assert_json(play_state(&game), "{'version':1,'board':['###','#2#']}");
    sqlite_file_check(server->db);
    daemon_stop(server);
}

START_TEST(a_file_that_leaves_its_place_stops_the_moves_until_it_is_back)
{
    test_daemon *server = daemon_start(NULL);
    test_game game = play_start(server->client, "{}");
    char file[SCRATCH_PATH_SIZE];
    char aside[SCRATCH_PATH_SIZE];

    ck_assert_int_lt(snprintf(file, sizeof file, "%s%s", server->db, _i ? "-wal" : ""),
                     sizeof file);
    ck_assert_int_eq(rename(file, scratch_path(aside, server->folder, "aside")), 0);
    eventually(strstr(daemon_log(server), "has been moved, replaced or deleted"));
    assert_problem(play_flag(&game, 0, 0), 503, "storage_unavailable", NULL);

    scratch_write(file, "", 0);
    sleep_ms(2 * BATCHER_TICK_MS);
    assert_status(client_get(server->client, "/readyz"), 503);

    ck_assert_int_eq(rename(aside, file), 0);
    eventually(client_get(server->client, "/readyz")->status == 200);
    assert_json(play_flag(&game, 0, 0), "{'version':1}");
    daemon_kill(server);
    daemon_restart(server);
    assert_json(play_state(&game), "{'version':1}");
    daemon_stop(server);
}

START_TEST(eviction_under_play_takes_only_games_that_have_ended)
{
    test_daemon *server = daemon_start(
        &(daemon_options){.args = LIST("--max-games", "10", "--cache-mb", _i ? "0" : "9")});
    audit *players = audit_start(server->port, true);

    audit_await(players, 2000);
    ck_assert_int_gt(metric_read(server->client, "store_removals_total{cause=\"evicted_ended\"}"),
                     0);
    audit_finish(players, server->client);
    daemon_terminate(server);
    ck_assert_int_le(sqlite_file_run(server->db, "SELECT count(*) FROM games"), 10);
    sqlite_file_check(server->db);
    daemon_stop(server);
}

/* Each game gets one move, the first well before its time is up and the last well after. */
START_TEST(a_move_that_meets_expiry_either_saves_the_game_or_finds_it_gone)
{
    test_daemon *server = daemon_start(&(daemon_options){.args = LIST("--game-ttl", "1")});
    test_game games[100];
    int64_t moved_ms[LENGTH_OF(games)];

    for (int i = 0; i < LENGTH_OF(games); i++)
        games[i] = play_start(server->client, "{}");
    sleep_ms(800);
    for (int i = 0; i < LENGTH_OF(games); i++) {
        int64_t sent_ms = clock_wall_ms();
        const reply *answer = play_flag(&games[i], 0, 0);

        moved_ms[i] = answer->status == 200 ? sent_ms : 0;
        if (answer->status != 200)
            assert_problem(answer, 400, "unknown_game", NULL);
        sleep_ms(6);
    }
    daemon_kill(server);

    int64_t killed_ms = clock_wall_ms();
    server->options.args = NULL;
    daemon_restart(server);
    for (int i = 0; i < LENGTH_OF(games); i++) {
        if (moved_ms[i] == 0)
            assert_problem(play_state(&games[i]), 400, "unknown_game", NULL);
        else if (killed_ms - moved_ms[i] < 990)
            assert_json(play_state(&games[i]), "{'version':1}");
    }
    daemon_stop(server);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("durability");
    TCase *durability = suite_add_case(suite, "durability");

    tcase_add_loop_test(durability, every_acknowledged_state_survives_repeated_kills, 0, 2);
    tcase_add_test(durability, the_clock_runs_on_and_a_record_stays_across_a_kill);
    tcase_add_test(durability, a_full_disk_refuses_moves_changes_nothing_and_clears_by_itself);
    tcase_add_loop_test(durability, a_file_that_leaves_its_place_stops_the_moves_until_it_is_back,
                        0, 2);
    tcase_add_loop_test(durability, eviction_under_play_takes_only_games_that_have_ended, 0, 2);
    tcase_add_test(durability, a_move_that_meets_expiry_either_saves_the_game_or_finds_it_gone);
    return suite;
}
