/* The clients in examples/, against the daemon. */
#include "support/fixture.h"

#define PLAY "examples/play.sh"
#define FLAKY_PROXY "tests/examples/flaky_proxy.py"

/* Dug at (1, 1), this is won at once. */
#define RING "rows=3", "cols=3", "mines=8"

static const char *const bots[] = {"examples/bot.mjs", "examples/bot.py"};

/* The caller frees the process. What play.sh remembers goes to the daemon's folder. */
static process *run(const char *program, const char *const *args, const char *input)
{
    buffer url = {0};
    buffer state = {0};

    buffer_add_format(&url, "MINESWEEPER_URL=%s", server->url);
    buffer_add_format(&state, "XDG_STATE_HOME=%s", server->folder);
    process *child = process_run(&(process_options){
        .program = program,
        .args = args,
        .env = LIST(buffer_text(&url), buffer_text(&state)),
        .input = input,
    });

    buffer_free(&url);
    buffer_free(&state);
    return child;
}

/* Frees the process, which must have ended with this status and said this on either stream. */
static void assert_ends(process *child, int status, const char *said)
{
    require(child->status == status && strstr(status ? child->errors : child->output, said),
            "expected %d and \"%s\"; got %d: %s%s", status, said, child->status, child->output,
            child->errors);
    process_free(child);
}

static int count_of(const char *text, const char *part)
{
    int count = 0;

    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

START_TEST(a_person_can_win_in_a_terminal_despite_slips)
{
    process *game = run(PLAY, LIST(RING, "player=A & B"),
                        "hint\nwhat?\n\nflag 0 0\ndig 7 0\nd 1\nHELP\nc 1 1\ndig 1 1\nresign\n");

    assert_contains(game->output, "A & B");
    assert_contains(game->output, "There is no command \"what\"");
    assert_contains(game->output, "F # #");
    assert_contains(game->output, "needs a row and a column");
    assert_contains(game->output, "give up");
    assert_contains(game->output, "F 8 F");
    assert_lacks(game->output, "gameId");
    assert_contains(game->errors, "row");
    ck_assert_int_eq(count_of(game->errors, "\n"), 2);
    assert_ends(game, 0, "luck");
}
END_TEST

START_TEST(a_dig_can_be_typed_in_many_ways)
{
    const char *const digs[] = {"1 1\n", "D 1 1\n", " Dig  1,1\r\n", "d1 1\n", "(1, 1)"};

    for (int i = 0; i < LENGTH_OF(digs); i++)
        assert_ends(run(PLAY, LIST(RING), digs[i]), 0, "status won");
}
END_TEST

START_TEST(a_game_can_be_left_resumed_and_undone)
{
    assert_ends(run(PLAY, LIST("resume"), ""), 1, "No game");
    assert_ends(run(PLAY, LIST("expert", "seed=1"), "8 8\nq\nresign\n"), 0, "play.sh resume");
    assert_ends(run(PLAY, LIST("undo"), ""), 1, "has not ended");
    assert_ends(run(PLAY, LIST("resume"), "odds\n"), 0, "mineProbability");
    assert_ends(run(PLAY, LIST("resume"), "pause\n"), 0, "clock is stopped");
    assert_ends(run(PLAY, LIST("resume"), "resign\n"), 0, "play.sh undo");
    assert_ends(run(PLAY, LIST("undo"), ""), 0, "status playing  version 1 ");

    test_game elsewhere = small_game_in_play();
    assert_ends(run(PLAY, LIST("resume", elsewhere.id), ""), 0, "0 2 # #");
}
END_TEST

START_TEST(each_client_says_why_it_cannot_start)
{
    assert_ends(run(PLAY, LIST("x=1"), ""), 1, "field");
    assert_ends(run(PLAY, LIST("--expert"), ""), 1, "--help");
    for (int i = 0; i < LENGTH_OF(bots); i++)
        assert_ends(run(bots[i], LIST("impossible"), ""), 1, "difficulty must be");

    daemon_terminate(server);
    assert_ends(run(PLAY, LIST("--help"), ""), 0, "Usage");
    assert_ends(run(PLAY, NULL, ""), 1, server->url);
    for (int i = 0; i < LENGTH_OF(bots); i++)
        assert_ends(run(bots[i], NULL, ""), 1, server->url);
}
END_TEST

START_TEST(the_bots_win_most_easy_games_and_set_no_record)
{
    for (int i = 0; i < LENGTH_OF(bots); i++) {
        process *bot = run(bots[i], LIST("easy", "20"), "");

        ck_assert_int_eq(count_of(bot->output, "?watch="), 20);
        ck_assert_int_ge(count_of(bot->output, "won at 100%"), 10);
        assert_ends(bot, 0, "");
    }
    assert_json(client_get(user, API "/records"), "{'total':0}");
}
END_TEST

START_TEST(each_client_survives_a_failing_proxy_and_makes_no_move_twice)
{
    process *game = run(FLAKY_PROXY, LIST(PLAY, RING), "f 0 0\nf 0 2\n1 1\n");

    assert_contains(game->output, "F # F");
    assert_ends(game, 0, "status won  version 3 ");
    for (int i = 0; i < LENGTH_OF(bots); i++)
        assert_ends(run(FLAKY_PROXY, LIST(bots[i], "easy", "2"), ""), 0, "?watch=");
}
END_TEST

Suite *test_suite(void)
{
    return fixture_suite("clients", a_person_can_win_in_a_terminal_despite_slips,
                         a_dig_can_be_typed_in_many_ways, a_game_can_be_left_resumed_and_undone,
                         each_client_says_why_it_cannot_start,
                         the_bots_win_most_easy_games_and_set_no_record,
                         each_client_survives_a_failing_proxy_and_makes_no_move_twice);
}
