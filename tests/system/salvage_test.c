/* What salvage makes of accounts and challenges when tables have lost their rows. */
#include "support/challenge.h"
#include "support/damage.h"
#include "support/fixture.h"
#include "support/stored.h"

#include <stdio.h>

/* Has the fixture's daemon go on with the salvaged file. */
static void lose_and_salvage(const char *statements, const char *said)
{
    char saved[SCRATCH_PATH_SIZE];

    daemon_terminate(server);
    stored_run("%s", statements);

    process *run =
        damage_run(server->db, 0, LIST("salvage", scratch_path(saved, server->folder, "saved.db")));
    assert_contains(run->output, said);
    process_free(run);
    (void)snprintf(server->db, sizeof server->db, "%s", saved);
    daemon_restart(server);
}

START_TEST(an_entrant_whose_row_is_lost_is_told_so_and_others_play_on)
{
    member_join(user, "'name':'Ada'");
    test_challenge held = challenge_make(user, "'boards':3");
    test_game first = challenge_attempt(user, &held);

    play_resign(&first);
    challenge_attempt(user, &held);
    lose_and_salvage("DELETE FROM entries", "games saved: 2;");
    assert_problem(challenge_post(user, "/start", &held), 403, "not_allowed", NULL);
    member_join(user, "'name':'Bo'");
    assert_json(challenge_post(user, "/start", &held), "{'boardNumber':1}");
    assert_json(challenge_read(user, &held), "{'total':1}");
}

START_TEST(an_entrant_whose_row_and_game_are_lost_gets_no_second_try)
{
    member_join(user, "'name':'Ada'");
    challenge_attempt(user, THE_DAILY);
    lose_and_salvage("DELETE FROM entries; DELETE FROM games; DELETE FROM journal",
                     "games saved: 0;");
    assert_problem(challenge_post(user, "/start", THE_DAILY), 403, "not_allowed", NULL);
}

START_TEST(an_attempt_at_a_deleted_daily_bars_nobody_from_the_new_one)
{
    restart_with("--admin-token", ADMIN_TOKEN);
    member ada = member_join(user, "'name':'Ada'");

    challenge_attempt(user, THE_DAILY);
    client_authorize(user, ADMIN_TOKEN);
    assert_status(client_delete(user, API "/challenge?challengeId=daily"), 204);
    assert_status(challenge_read(user, THE_DAILY), 200);
    server->options.args = NULL;
    lose_and_salvage("SELECT 1", "faults found: 0");
    assert_json(challenge_post(as_member(user, &ada), "/start", THE_DAILY), "{'status':'playing'}");
}

START_TEST(a_game_in_play_whose_row_of_history_is_lost_is_left_out_and_counted)
{
    test_game unowned = small_game_in_play();

    member_join(user, "'name':'Ada'");
    test_game ended = small_game_in_play();
    test_game unfinished = member_game_in_play(user);

    play_resign(&ended);
    lose_and_salvage("DELETE FROM plays", "row of history: 1\ngames saved: 2;");
    assert_problem(play_state(&unfinished), 400, "unknown_game", NULL);
    assert_status(play_state(&ended), 200);
    assert_status(play_state(&unowned), 200);
}

START_TEST(a_game_whose_owner_is_lost_still_goes_with_its_account)
{
    member_join(user, "'name':'Ada'");
    test_game game = member_game_in_play(user);

    lose_and_salvage("DELETE FROM owners", "games saved: 1;");
    assert_status(client_delete(user, API "/account"), 204);
    assert_problem(play_state(&game), 400, "unknown_game", NULL);
}

/* These three lie together at the end of a backup, so one that is cut short loses them all. */
#define LOSE_ALL_THREE "DELETE FROM owners; DELETE FROM plays; DELETE FROM entries"

START_TEST(a_game_itself_tells_whose_it_is_and_what_it_was_an_attempt_at)
{
    member_join(user, "'name':'Ada'");
    test_challenge held = challenge_make(user, "'boards':3");
    test_game ended = challenge_attempt(user, &held);
    test_game unfinished = member_game_in_play(user);

    play_resign(&ended);
    lose_and_salvage(LOSE_ALL_THREE, "row of history: 1\ngames saved: 1;");
    assert_problem(challenge_post(user, "/start", &held), 403, "not_allowed", NULL);
    assert_problem(play_state(&unfinished), 400, "unknown_game", NULL);
    assert_status(play_state(&ended), 200);
    assert_status(client_delete(user, API "/account"), 204);
    assert_problem(play_state(&ended), 400, "unknown_game", NULL);
}

START_TEST(the_games_of_a_lost_account_are_not_counted_as_saved)
{
    small_game_in_play();
    member_join(user, "'name':'Ada'");
    test_game owned = member_game_in_play(user);

    client_authorize(user, NULL);
    lose_and_salvage("DELETE FROM accounts; DELETE FROM names; " LOSE_ALL_THREE,
                     "records and history: 1\ngames saved: 1;");
    eventually(play_state(&owned)->status == 400);
}

START_TEST(a_challenge_that_makes_no_sense_does_not_stop_the_salvage)
{
    member_join(user, "'name':'Ada'");
    test_challenge held = challenge_make(user, "'boards':3");
    test_game ended = challenge_attempt(user, &held);

    play_resign(&ended);
    lose_and_salvage("DELETE FROM entries; UPDATE challenges SET boards = 0", "games saved: 1;");
    assert_status(play_state(&ended), 200);
}

Suite *test_suite(void)
{
    return fixture_suite("salvage", an_entrant_whose_row_is_lost_is_told_so_and_others_play_on,
                         an_entrant_whose_row_and_game_are_lost_gets_no_second_try,
                         an_attempt_at_a_deleted_daily_bars_nobody_from_the_new_one,
                         a_game_in_play_whose_row_of_history_is_lost_is_left_out_and_counted,
                         a_game_whose_owner_is_lost_still_goes_with_its_account,
                         a_game_itself_tells_whose_it_is_and_what_it_was_an_attempt_at,
                         the_games_of_a_lost_account_are_not_counted_as_saved,
                         a_challenge_that_makes_no_sense_does_not_stop_the_salvage);
}
