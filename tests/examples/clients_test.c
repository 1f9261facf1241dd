/* The clients in examples/, against the daemon. */
#include "support/challenge.h"
#include "support/fixture.h"

#define PLAY "examples/play.sh"
#define FLAKY_PROXY "tests/examples/flaky_proxy.py"
#define OTHER_SERVICE "tests/examples/other_service.py"

/* Dug at (1, 1), this is won at once. */
#define RING "rows=3", "cols=3", "mines=8"

static const char *const bots[] = {"examples/bot.mjs", "examples/bot.py"};

/* The caller frees the process. What play.sh remembers goes to the daemon's folder. */
static process *start_as(const char *token, const char *program, const char *const *args,
                         const char *input)
{
    buffer url = {0};
    buffer state = {0};
    buffer secret = {0};

    buffer_add_format(&url, "MINESWEEPER_URL=%s", server->url);
    buffer_add_format(&state, "XDG_STATE_HOME=%s", server->folder);
    buffer_add_format(&secret, "MINESWEEPER_TOKEN=%s", token);
    process *child = process_start(&(process_options){
        .program = program,
        .args = args,
        .env = LIST(buffer_text(&url), buffer_text(&state), buffer_text(&secret)),
        .input = input,
    });

    buffer_free(&url);
    buffer_free(&state);
    buffer_free(&secret);
    return child;
}

static process *run_as(const char *token, const char *program, const char *const *args,
                       const char *input)
{
    process *child = start_as(token, program, args, input);

    process_wait(child);
    return child;
}

static process *run(const char *program, const char *const *args, const char *input)
{
    return run_as("", program, args, input);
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

START_TEST(a_dig_can_be_typed_in_many_ways)
{
    const char *const digs[] = {"1 1\n", "D 1 1\n", " Dig  1,1\r\n", "d1 1\n", "(1, 1)"};

    for (int i = 0; i < LENGTH_OF(digs); i++)
        assert_ends(run(PLAY, LIST(RING), digs[i]), 0, "status won");
}

START_TEST(a_game_can_be_left_resumed_and_undone)
{
    assert_ends(run(PLAY, LIST("resume"), ""), 1, "No game");
    assert_ends(run(PLAY, LIST("expert", "seed=1"), "8 8\nq\nresign\n"), 0, "play.sh resume");
    assert_ends(run(PLAY, LIST("undo"), ""), 1, "has not ended");
    assert_ends(run(PLAY, LIST("resume"), "odds\n"), 0, "mineProbability");
    assert_ends(run(PLAY, LIST("resume"), "pause\n"), 0, "clock is stopped");
    assert_ends(run(PLAY, LIST("resume"), "resign\n"), 0, "play.sh undo");
    assert_ends(run(PLAY, LIST("review"), ""), 0, "luck");
    assert_ends(run(PLAY, LIST("undo"), ""), 0, "status playing  version 1 ");

    test_game elsewhere = small_game_in_play();
    assert_ends(run(PLAY, LIST("resume", elsewhere.id), ""), 0, "0 2 # #");
}

START_TEST(each_client_says_why_it_cannot_start)
{
    assert_ends(run(PLAY, LIST("x=1"), ""), 1, "field");
    assert_ends(run(PLAY, LIST("--expert"), ""), 1, "--help");
    assert_ends(run(PLAY, LIST("daily", "player=Ada"), ""), 1, "daily Ada");
    for (int i = 0; i < LENGTH_OF(bots); i++)
        assert_ends(run(bots[i], LIST("impossible"), ""), 1, "difficulty must be");

    daemon_terminate(server);
    assert_ends(run(PLAY, LIST("--help"), ""), 0, "Usage");
    assert_ends(run(PLAY, NULL, ""), 1, server->url);
    for (int i = 0; i < LENGTH_OF(bots); i++)
        assert_ends(run(bots[i], NULL, ""), 1, server->url);
}

START_TEST(each_client_says_when_the_address_is_another_services)
{
    assert_ends(run(OTHER_SERVICE, LIST("301", "", PLAY), ""), 1, "status 301");
    assert_ends(run(OTHER_SERVICE, LIST("404", "{}", PLAY), ""), 1, "status 404");
    for (int i = 0; i < LENGTH_OF(bots); i++) {
        for (const char *const *body = LIST("", "<p>Hello", "null", "{\"ok\":true}"); *body;
             body++) {
            assert_ends(run(OTHER_SERVICE, LIST("200", *body, bots[i]), ""), 1, "as minesweeperd");
            assert_ends(run(OTHER_SERVICE, LIST("404", *body, bots[i]), ""), 1, "status 404");
        }
        assert_ends(
            run_as("msa_a", OTHER_SERVICE, LIST("200", "{}", bots[i], "--challenge", "daily"), ""),
            1, "as minesweeperd");
    }
}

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

START_TEST(each_client_survives_a_failing_proxy_and_makes_no_move_twice)
{
    process *game = run(FLAKY_PROXY, LIST(PLAY, RING), "f 0 0\nf 0 2\n1 1\n");

    assert_contains(game->output, "F # F");
    assert_ends(game, 0, "status won  version 3 ");
    for (int i = 0; i < LENGTH_OF(bots); i++)
        assert_ends(run(FLAKY_PROXY, LIST(bots[i], "easy", "2"), ""), 0, "?watch=");
}

START_TEST(the_daily_starts_only_once_the_player_has_agreed)
{
    member_join(user, "'name':'Taken'");
    assert_ends(run(PLAY, LIST("daily"), ""), 0, "one try. The clock runs at once");
    assert_ends(run(PLAY, LIST("daily"), "\n\n"), 0, "Not started");

    process *game = run(PLAY, LIST("daily"), "taken\nA & B\n4 4\n");
    assert_contains(game->errors, "name");
    assert_lacks(game->output, "new account");
    assert_ends(game, 0, "Not started");
    assert_ends(run(PLAY, LIST("daily"), "n\n"), 0, "Start now, A & B?");
    assert_json(challenge_read(user, THE_DAILY), "{'total':0}");
}

START_TEST(the_daily_is_resumed_unaided_and_ends_in_the_standings)
{
    member_join(user, "'name':'Rival'");
    challenge_attempt(user, THE_DAILY);

    process *game = run(PLAY, LIST("daily", "Ada", "L"), "Y\nhint\nodds\npause\nundo\nreview\nq\n");
    ck_assert_int_eq(count_of(game->output, "unaided"), 2);
    assert_contains(game->output, "No pause");
    assert_contains(game->output, "No undo until");
    assert_contains(game->output, "No review until");
    assert_ends(game, 0, "still running");
    assert_ends(run(PLAY, LIST(RING), "1 1\n"), 0, "status won");

    game = run(PLAY, LIST("daily"), "resign\n");
    assert_contains(game->output, "%  Ada L\n");
    assert_contains(game->output, "playing  Rival\n");
    assert_contains(game->output, "The next board comes in");
    assert_ends(game, 0, "Your place: 1 of 2");
    assert_ends(run(PLAY, LIST("daily"), ""), 0, "Your place: 1 of 2");
    assert_ends(run(PLAY, LIST("resume"), ""), 0, "Your place: 1 of 2");
    assert_ends(run(PLAY, LIST("undo"), ""), 1, "No undo until");
    assert_ends(run(PLAY, LIST("review"), ""), 1, "No review until");
}

START_TEST(the_daily_takes_a_given_token_and_says_when_it_needs_one)
{
    member ada = member_join(user, "'name':'Ada'");

    restart_with("--accounts", "admin", "--admin-token", ADMIN_TOKEN);
    assert_ends(run(PLAY, LIST("daily"), "y\n"), 1, "set MINESWEEPER_TOKEN");
    assert_ends(run_as("msa_wrong", PLAY, LIST("daily"), "y\n"), 1, "no account with that");
    assert_ends(run_as(ada.token, PLAY, LIST("daily"), "y\nresign\n"), 0, "%  Ada\n");
}

START_TEST(secrets_are_kept_from_other_users)
{
    const char *script =
        "cd \"$XDG_STATE_HOME\" && mkdir bin &&"
        "printf '#!/bin/sh\\necho \"$*\" >>calls\\nexec %s \"$@\"\\n' $(command -v curl) >bin/curl "
        "&&"
        "chmod +x bin/curl && PATH=$PWD/bin:$PATH \"$OLDPWD/" PLAY "\" daily Ada &&"
        "grep -q resign calls && ! grep -Ff minesweeper/*/token calls &&"
        "! grep -Ff minesweeper/*/game calls && stat -c %a minesweeper/*/*";

    assert_ends(run("sh", LIST("-c", script), "y\nresign\n"), 0, "\n600\n600\n");
}

START_TEST(the_bots_join_a_race_and_wait_for_its_start)
{
    member entrants[LENGTH_OF(bots)];
    process *racers[LENGTH_OF(bots)];

    for (int i = 0; i < LENGTH_OF(bots); i++)
        entrants[i] = member_join(user, "'bot':true");
    test_challenge race = challenge_make(user, "'race':true,'boards':2,'difficulty':'easy'");
    for (int i = 0; i < LENGTH_OF(bots); i++)
        racers[i] = start_as(entrants[i].token, bots[i], LIST("--challenge", race.id), "");
    eventually(reply_int(challenge_read(user, &race), "total") == LENGTH_OF(bots));
    assert_status(challenge_post(user, "/challenge/start", &race), 200);

    for (int i = 0; i < LENGTH_OF(bots); i++) {
        process_wait(racers[i]);
        assert_contains(racers[i]->output, "sealed until the close");
        assert_ends(racers[i], 0, " of 2: place ");
    }
    assert_json(challenge_read(user, &race), "{'status':'closed'}");
}

START_TEST(a_bot_goes_on_where_it_stopped_and_says_why_it_cannot_enter)
{
    for (int i = 0; i < LENGTH_OF(bots); i++) {
        member self = member_join(user, "'bot':true");
        test_challenge held = challenge_make(user, "'boards':3,'difficulty':'easy'");
        const char *const *args = LIST("--challenge", held.id);
        test_game first = challenge_attempt(user, &held);

        play_resign(&first);
        challenge_attempt(user, &held);
        process *bot = run_as(self.token, bots[i], args, "");
        assert_lacks(bot->output, "board 1");
        assert_contains(bot->output, "board 2");
        assert_ends(bot, 0, " of 3: place 1 of 1");
        assert_ends(run_as(self.token, bots[i], args, ""), 0, " of 3: place 1 of 1");

        assert_ends(run(bots[i], args, ""), 1, "MINESWEEPER_TOKEN");
        assert_ends(run_as("msa_wrong", bots[i], args, ""), 1, "unauthorized");
        assert_ends(run_as(self.token, bots[i], LIST("--challenge", "daily"), ""), 1,
                    "not_allowed");
    }
}

START_TEST(the_bots_guess_where_the_solver_is_off)
{
    restart_with("--analysis", "off");
    for (int i = 0; i < LENGTH_OF(bots); i++)
        assert_ends(run(bots[i], LIST("expert", "5"), ""), 0, "?watch=");
}

Suite *test_suite(void)
{
    return fixture_suite(
        "clients", a_person_can_win_in_a_terminal_despite_slips, a_dig_can_be_typed_in_many_ways,
        a_game_can_be_left_resumed_and_undone, each_client_says_why_it_cannot_start,
        each_client_says_when_the_address_is_another_services,
        the_bots_win_most_easy_games_and_set_no_record,
        each_client_survives_a_failing_proxy_and_makes_no_move_twice,
        the_daily_starts_only_once_the_player_has_agreed,
        the_daily_is_resumed_unaided_and_ends_in_the_standings,
        the_daily_takes_a_given_token_and_says_when_it_needs_one, secrets_are_kept_from_other_users,
        the_bots_join_a_race_and_wait_for_its_start,
        a_bot_goes_on_where_it_stopped_and_says_why_it_cannot_enter,
        the_bots_guess_where_the_solver_is_off);
}
