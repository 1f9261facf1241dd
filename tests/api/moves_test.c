/* What all moves share: versions, the view of changes, batches, the move limit and concurrency. */
#include "support/fixture.h"
#include "support/member.h"

#include <pthread.h>

enum {
    MAX_BATCH = 2000,
    THREADS = 8,
    MOVES_EACH = 40,
};

/* A batch of `count` moves that change nothing on a board whose (0, 0) is an opened number. */
static const reply *idle(const test_game *game, int count)
{
    buffer moves = {0};

    for (int i = 0; i < count; i++)
        buffer_add_format(&moves, "%s{\"action\":\"dig\",\"row\":0,\"col\":0}", i ? "," : "");
    const reply *answer = play_with(game, "/moves", "'moves':[%s]", buffer_text(&moves));

    buffer_free(&moves);
    return answer;
}

static void idle_until(const test_game *game, int version)
{
    for (int now = reply_int(play_state(game), "version"); now < version;)
        now =
            reply_int(idle(game, version - now < MAX_BATCH ? version - now : MAX_BATCH), "version");
}

START_TEST(a_version_makes_a_retry_safe)
{
    test_game game = small_game_in_play();

    assert_json(play_with(&game, "/flag", "'row':0,'col':2,'version':1"), "{'version':2}");
    const reply *retried = play_with(&game, "/flag", "'row':0,'col':2,'version':1");

    assert_problem(retried, 409, "version_conflict", NULL);
    ck_assert_int_eq(reply_int(retried, "version"), 2);
    assert_json(play_state(&game), "{'version':2,'board':['01F#','02##','01##']}");
}

START_TEST(every_move_takes_a_version_and_the_view_of_changes)
{
    static const struct {
        const char *route, *fields;
        int changed;
    } moves[] = {
        {"/dig", "\"row\":0,\"col\":0,", 6},
        {"/flag", "\"row\":0,\"col\":2,", 1},
        {"/chord", "\"row\":0,\"col\":1,", 1},
        {"/moves", "\"moves\":[{\"action\":\"dig\",\"row\":0,\"col\":0}],", 0},
        {"/hint", "", 1},
        {"/resign", "", 1},
    };
    test_game game = play_start(user, "{" SMALL_LAYOUT "}");

    for (int i = 0; i < LENGTH_OF(moves); i++) {
        assert_problem(play_with(&game, moves[i].route, "%s'version':%d", moves[i].fields, i + 1),
                       409, "version_conflict", NULL);
        const reply *moved =
            play_with(&game, moves[i].route, "%s'version':%d,'view':'changes'", moves[i].fields, i);

        assert_json(moved, "{'version':%d}", i + 1);
        ck_assert_int_eq(reply_length(moved, "changes"), moves[i].changed);
        ck_assert_ptr_null(reply_find(moved, "board"));
    }
}

START_TEST(a_change_is_a_row_a_column_and_a_character)
{
    test_game game = small_game_in_play();

    ck_assert_ptr_nonnull(
        reply_find(play_with(&game, "/dig", "'row':0,'col':0,'view':'board'"), "board"));
    assert_json(play_with(&game, "/flag", "'row':0,'col':2,'view':'changes'"),
                "{'changes':[[0,2,'F']],'minesLeft':1}");
    assert_json(play_with(&game, "/dig", "'row':2,'col':2,'view':'changes'"),
                "{'changes':[[2,2,'X']],'status':'lost'}");
}

START_TEST(the_changes_of_a_batch_give_each_cell_as_it_ends_up)
{
    test_game game = small_game_in_play();

    assert_json(play_with(&game, "/moves",
                          "'view':'changes','moves':[{'action':'flag','row':1,'col':2},"
                          "{'action':'flag','row':1,'col':2},{'action':'dig','row':1,'col':2}]"),
                "{'changes':[[1,2,'2']],'applied':3}");
}

START_TEST(a_batch_applies_its_moves_in_order)
{
    test_game game = play_start(user, "{" SMALL_LAYOUT "}");

    assert_json(play_with(&game, "/moves",
                          "'moves':[{'action':'dig','row':0,'col':0},"
                          "{'action':'flag','row':0,'col':2},"
                          "{'action':'flag','row':2,'col':2,'mark':'question'},"
                          "{'action':'chord','row':0,'col':1}]"),
                "{'applied':4,'version':4,'board':['01F#','022#','01?#'],"
                "'lastMove':{'action':'chord','row':0,'col':1}}");
}

START_TEST(a_batch_stops_where_the_game_ends)
{
    test_game game = small_game_in_play();

    assert_json(play_with(&game, "/moves",
                          "'moves':[{'action':'dig','row':1,'col':2},"
                          "{'action':'dig','row':0,'col':2},{'action':'dig','row':0,'col':3}]"),
                "{'applied':2,'version':3,'status':'lost','board':['01X#','022#','01*#']}");
    assert_problem(idle(&game, 1), 409, "game_over", NULL);
}

START_TEST(one_bad_move_refuses_the_whole_batch)
{
#define AFTER_A_LOSING_DIG(move) "'moves':[{'action':'dig','row':0,'col':2}," move "]"
    static const bad_body batches[] = {
        {AFTER_A_LOSING_DIG("{'action':'dig','row':3,'col':0}"), "moves[1].row"},
        {AFTER_A_LOSING_DIG("{'action':'dig','row':0,'col':4}"), "moves[1].col"},
        {AFTER_A_LOSING_DIG("{'action':'dig','row':0.5,'col':0}"), "moves[1].row"},
        {AFTER_A_LOSING_DIG("{'action':'dig','row':0}"), "moves[1].col"},
        {AFTER_A_LOSING_DIG("{'row':0,'col':0}"), "moves[1].action"},
        {AFTER_A_LOSING_DIG("{'action':'hint','row':0,'col':0}"), "moves[1].action"},
        {AFTER_A_LOSING_DIG("{'action':'resign','row':0,'col':0}"), "moves[1].action"},
        {AFTER_A_LOSING_DIG("{'action':'flag','row':0,'col':0,'mark':'x'}"), "moves[1].mark"},
        {AFTER_A_LOSING_DIG("{'action':'dig','row':0,'col':0,'mark':'flag'}"), "moves[1].mark"},
        {AFTER_A_LOSING_DIG("{'action':'dig','row':0,'col':0,'x':1}"), "moves[1].x"},
        {AFTER_A_LOSING_DIG("7"), "moves[1]"},
        {"'moves':[]", "moves"},
        {"'moves':{}", "moves"},
        {"'moves':null", "moves"},
    };
    test_game game = small_game_in_play();

    assert_all_refused(&game, "/moves", batches);
    assert_json(play_state(&game), "{'version':1,'status':'playing'}");
}

START_TEST(a_batch_has_up_to_2000_moves)
{
    test_game game = small_game_in_play();

    assert_problem(idle(&game, MAX_BATCH + 1), 400, "invalid_request", "moves");
    assert_json(idle(&game, MAX_BATCH), "{'applied':2000,'version':2001}");
}

START_TEST(a_game_takes_10000_moves_and_can_then_still_be_resigned)
{
    test_game game = small_game_in_play();

    play_hint(&game);
    idle_until(&game, 9999);
    assert_problem(idle(&game, 2), 409, "move_limit", NULL);
    assert_json(play_flag(&game, 0, 2), "{'version':10000}");
    assert_problem(play_flag(&game, 0, 2), 409, "move_limit", NULL);
    assert_problem(play_hint(&game), 409, "move_limit", NULL);
    assert_json(play_resign(&game), "{'status':'lost','version':10001}");
    assert_problem(play_flag(&game, 0, 2), 409, "game_over", NULL);
}

static test_game expert_game_with_100_moves_left(void)
{
    test_game game = play_start(user, "{'difficulty':'expert'}");

    play_flag(&game, 0, 0); /* so that idling opens nothing */
    idle_until(&game, 9900);
    return game;
}

/* As good as surely, one of the first hundred is a mine. */
static const reply *dig_101_cells(const test_game *game)
{
    buffer digs = {0};

    for (int i = 0; i < 101; i++)
        buffer_add_format(&digs, "%s{\"action\":\"dig\",\"row\":%d,\"col\":%d}", i ? "," : "",
                          i / 30, i % 30);
    const reply *answer = play_with(game, "/moves", "'moves':[%s]", buffer_text(&digs));

    buffer_free(&digs);
    return answer;
}

START_TEST(an_accounts_batch_that_would_pass_the_limit_is_refused_whatever_it_digs)
{
    member_join(user, "'name':'Ada'");
    test_game game = expert_game_with_100_moves_left();

    assert_problem(dig_101_cells(&game), 409, "move_limit", NULL);
    assert_json(play_dig(&game, 15, 29), "{'status':'playing'}");
    assert_problem(dig_101_cells(&game), 409, "move_limit", NULL);
}

START_TEST(without_an_account_a_batch_need_only_end_the_game_within_the_limit)
{
    test_game game = expert_game_with_100_moves_left();

    assert_json(dig_101_cells(&game), "{'status':'lost','ranked':true}");
}

START_TEST(a_large_game_takes_four_moves_a_cell)
{
    test_game game = play_start(user, "{'rows':50,'cols':51,'mines':2000}");

    for (int i = 0; i < 4; i++)
        assert_status(i == 0 ? play_dig(&game, 0, 0) : play_hint(&game), 200);
    idle_until(&game, 4 * 50 * 51);
    assert_problem(play_dig(&game, 0, 0), 409, "move_limit", NULL);
    assert_problem(play_hint(&game), 409, "no_hints_left", NULL);
}

typedef struct player {
    pthread_t thread;
    test_game game;
    int row;
    bool sends_version;
    int versions[MOVES_EACH];
} player;

/* Flags each cell of the player's own row. A move lost, or made twice, would leave no flag. */
static void *flag_a_row(void *context)
{
    player *self = context;
    int version = 0;

    for (int col = 0; col < MOVES_EACH;) {
        const reply *answer =
            self->sends_version ? play_with(&self->game, "/flag", "'row':%d,'col':%d,'version':%d",
                                            self->row, col, version)
                                : play_flag(&self->game, self->row, col);
        int before = version;

        version = reply_int(answer, "version");
        if (self->sends_version && answer->status == 409)
            continue;
        assert_json(answer, "{'lastMove':{'row':%d,'col':%d}}", self->row, col);
        require(!self->sends_version || version == before + 1, "a stale move was applied");
        self->versions[col++] = version;
    }
    return NULL;
}

static void play_in_threads(bool sends_version)
{
    test_game game = play_start(user, "{'rows':%d,'cols':%d,'mines':1}", THREADS, MOVES_EACH);
    player players[THREADS];
    bool taken[THREADS * MOVES_EACH + 1] = {true};

    for (int i = 0; i < THREADS; i++) {
        players[i] = (player){.game = game, .row = i, .sends_version = sends_version};
        players[i].game.client = client_open(server->port);
        ck_assert_int_eq(pthread_create(&players[i].thread, NULL, flag_a_row, &players[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        ck_assert_int_eq(pthread_join(players[i].thread, NULL), 0);
        client_close(players[i].game.client);
        for (int move = 0; move < MOVES_EACH; move++) {
            int version = players[i].versions[move];

            require(version < LENGTH_OF(taken) && !taken[version], "version %d twice", version);
            taken[version] = true;
        }
    }
    assert_json(play_state(&game), "{'version':%d,'minesLeft':%d}", THREADS * MOVES_EACH,
                1 - THREADS * MOVES_EACH);
}

START_TEST(eight_threads_on_one_game_each_get_their_own_versions)
{
    play_in_threads(false);
    restart_with("--threads", "4", "--cache-mb", "0");
    play_in_threads(false);
}

START_TEST(of_threads_that_race_for_a_version_one_wins)
{
    play_in_threads(true);
}

Suite *test_suite(void)
{
    return fixture_suite(
        "moves", a_version_makes_a_retry_safe, every_move_takes_a_version_and_the_view_of_changes,
        a_change_is_a_row_a_column_and_a_character,
        the_changes_of_a_batch_give_each_cell_as_it_ends_up, a_batch_applies_its_moves_in_order,
        a_batch_stops_where_the_game_ends, one_bad_move_refuses_the_whole_batch,
        a_batch_has_up_to_2000_moves, a_game_takes_10000_moves_and_can_then_still_be_resigned,
        an_accounts_batch_that_would_pass_the_limit_is_refused_whatever_it_digs,
        without_an_account_a_batch_need_only_end_the_game_within_the_limit,
        a_large_game_takes_four_moves_a_cell, eight_threads_on_one_game_each_get_their_own_versions,
        of_threads_that_race_for_a_version_one_wins);
}
