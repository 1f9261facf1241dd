/* What operators and watchers are told. `make check-postgres` runs these too. */
#include "support/damage.h"
#include "support/fixture.h"
#include "support/metric.h"
#include "support/stored.h"

START_TEST(lowering_max_records_is_logged)
{
    for (int i = 0; i < 3; i++)
        play_ranked_win(user, "'player':'Ada'");
    restart_with("--max-records", "1");
    assert_contains(daemon_log(server), "beyond --max-records\" records=2");
    assert_json(client_get(user, API "/records?noGuess=true"), "{'total':1}");
}

START_TEST(watchers_hear_of_a_naming_and_an_unranking_at_once)
{
    test_game game = play_start(user, "{'difficulty':'expert'}");

    assert_json(play_dig(&game, 8, 8), "{'status':'playing','ranked':true}");

    wire *stream = client_watch(user, game.watch_id);
    assert_json(wire_read_event(stream), "{'version':1,'ranked':true}");
    assert_status(play_with(&game, "/player", "'player':'Ada'"), 200);
    assert_json(wire_read_event(stream), "{'version':1,'ranked':true,'player':'Ada'}");
    assert_status(client_post(user, API "/analyze", "{'gameId':'%s'}", game.id), 200);
    assert_json(wire_read_event(stream), "{'version':1,'ranked':false}");
    wire_close(stream);
}

/* By a request that is refused once the game is loaded, less the same with the game cached. */
static int64_t tasks_to_load(const test_game *game)
{
    int64_t before = metric_tasks_done(user);

    assert_problem(play_with(game, "/guess", "'guess':1"), 400, "wrong_game", NULL);
    int64_t with_load = metric_tasks_done(user);
    assert_problem(play_with(game, "/guess", "'guess':1"), 400, "wrong_game", NULL);
    return with_load - before - (metric_tasks_done(user) - with_load);
}

START_TEST(a_large_board_with_few_moves_is_loaded_by_a_worker)
{
    test_game large = play_start(user, "{'rows':175,'cols':175,'mines':3000}");
    test_game small = small_game_in_play();

    assert_status(play_dig(&large, 80, 80), 200);
    daemon_restart(server);
    ck_assert_int_eq(tasks_to_load(&small), 0);
    ck_assert_int_eq(tasks_to_load(&large), 1);
}

START_TEST(check_reads_every_game_beside_a_server_and_names_a_bad_history)
{
    test_game sound = small_game_in_play();

    play_start(user, "{'game':'number'}");

    const reply *won = play_ranked_win(user, "'player':'Ada'");
    process *check = damage_run(server->db, 0, LIST("check"));
    assert_contains(check->output, "; faults found: 0\n");
    process_free(check);

    stored_run("UPDATE games SET %s WHERE kept",
               stored_is_postgres() ? "tail = set_byte(tail, 1, 99)" : "history = x'0163'");
    check = damage_run(server->db, 3, LIST("check"));
    assert_contains(check->output, reply_text(won, "watchId"));
    assert_contains(check->output, "; faults found: 1\n");
    assert_lacks(check->output, sound.watch_id);
    process_free(check);
}

Suite *test_suite(void)
{
    return fixture_suite("visibility", lowering_max_records_is_logged,
                         watchers_hear_of_a_naming_and_an_unranking_at_once,
                         a_large_board_with_few_moves_is_loaded_by_a_worker,
                         check_reads_every_game_beside_a_server_and_names_a_bad_history);
}
