/* A damaged journal loses only what was in the damage, says so, and says so once. */
#include "support/damage.h"
#include "support/fixture.h"
#include "support/sqlite_file.h"

enum {
    MOVES = 10,
    KEPT_MOVES = 4,
    CROWD = 300,
};

static test_game play_moves(int moves)
{
    test_game game = small_game_in_play();

    for (int move = 1; move < moves; move++)
        assert_status(play_flag(&game, 0, 2), 200);
    return game;
}

static void expect_quiet_restart(void)
{
    daemon_kill(server);
    daemon_restart(server);
    assert_lacks(daemon_log(server), "level=error");
    process_free(damage_run(server->db, 0, LIST("check")));
}

/* In the kind, the id, the revision, the time, the size, the move and the checksum. */
static const int bad_offsets[] = {0, 5, 20, 30, 33, 37, 43};

START_TEST(one_bad_byte_takes_one_game_back_and_names_it)
{
    for (int i = 0; i < LENGTH_OF(bad_offsets); i++) {
        test_game game = play_moves(MOVES);
        test_game other = play_moves(MOVES);

        daemon_terminate(server);
        int rows = (int)sqlite_file_run(server->db, "SELECT count(*) FROM journal");
        damage_journal_byte(server->db, rows - 2 * (MOVES + 1) + 1 + KEPT_MOVES, bad_offsets[i]);

        process *check = damage_run(server->db, 3, LIST("check"));
        assert_contains(check->output, game.watch_id);
        assert_lacks(check->output, other.watch_id);
        process_free(check);

        daemon_restart(server);
        assert_contains(daemon_log(server), "the journal is damaged");
        assert_contains(daemon_log(server), game.watch_id);
        assert_lacks(daemon_log(server), other.watch_id);
        assert_json(play_state(&other), "{'version':%d}", MOVES);

        /* The moves that followed the lost one must not come back after this. */
        assert_json(play_dig(&game, 0, 3), "{'version':%d}", KEPT_MOVES + 1);
        expect_quiet_restart();
        assert_json(play_state(&game), "{'version':%d}", KEPT_MOVES + 1);
    }
}

START_TEST(the_loss_of_a_games_very_last_move_is_named_too)
{
    test_game game = play_moves(MOVES);

    daemon_terminate(server);
    damage_journal_byte(server->db, MOVES, 38);
    daemon_restart(server);
    assert_contains(daemon_log(server), game.watch_id);
    assert_json(play_state(&game), "{'version':%d}", MOVES - 1);
}

static void zero_a_page_of_the_journal(table_page which)
{
    static test_game games[CROWD];
    int lost = 0;

    for (int i = 0; i < CROWD; i++)
        games[i] = play_start(user, "{}");
    daemon_terminate(server);

    int64_t page = damage_find_page(server->db, "journal", which);
    int on_page = which == ROOT_PAGE ? CROWD : damage_count_rows(server->db, page);
    damage_zero_page(server->db, page);
    daemon_restart(server);
    assert_contains(daemon_log(server), "the journal is damaged");

    test_game later = play_moves(MOVES);
    expect_quiet_restart();
    assert_json(play_state(&later), "{'version':%d}", MOVES);
    for (int i = 0; i < CROWD; i++)
        lost += play_state(&games[i])->status != 200;
    ck_assert_int_eq(lost, on_page);
    process_free(damage_run(server->db, 0, LIST("backup", "copy.db")));
}

START_TEST(a_zeroed_first_page_loses_only_its_own_rows)
{
    zero_a_page_of_the_journal(FIRST_LEAF);
}

START_TEST(a_zeroed_middle_page_loses_only_its_own_rows)
{
    zero_a_page_of_the_journal(MIDDLE_LEAF);
}

START_TEST(a_zeroed_last_page_loses_only_its_own_rows)
{
    zero_a_page_of_the_journal(LAST_LEAF);
}

START_TEST(a_zeroed_root_loses_the_journal_but_not_the_start)
{
    zero_a_page_of_the_journal(ROOT_PAGE);
}

Suite *test_suite(void)
{
    return fixture_suite("journal damage", one_bad_byte_takes_one_game_back_and_names_it,
                         the_loss_of_a_games_very_last_move_is_named_too,
                         a_zeroed_first_page_loses_only_its_own_rows,
                         a_zeroed_middle_page_loses_only_its_own_rows,
                         a_zeroed_last_page_loses_only_its_own_rows,
                         a_zeroed_root_loses_the_journal_but_not_the_start);
}
