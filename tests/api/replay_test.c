/* GET /replay in its three formats, each of which must lead back to the same game. */
#include "support/fixture.h"

#include <stdlib.h>

enum {
    ROWS = 8,
    COLS = 12,
    GAMES = 8,
    PIXELS_A_CELL = 16,
};

static void mark_at_random(const test_game *game, unsigned *random)
{
    static const char *const marks[] = {"flag", "question", "none"};
    int cell = rand_r(random) % (ROWS * COLS);

    play_mark(game, cell / COLS, cell % COLS, marks[rand_r(random) % LENGTH_OF(marks)]);
    play_flag(game, cell / COLS, rand_r(random) % COLS);
}

/* The replay of a game with moves of every kind but resigning. Some are won, and some lost. */
static const reply *varied_game(unsigned seed)
{
    test_game game = play_start(user, "rows=%d&cols=%d&mines=14&seed=%u", ROWS, COLS, seed);

    mark_at_random(&game, &seed);
    play_mark(&game, 4, 4, "question");
    play_dig(&game, 4, 4);
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++)
            mark_at_random(&game, &seed);
        play_chord(&game, 3 + i, 3 + rand_r(&seed) % 3);
        play_hint(&game);
    }
    for (int i = 0; i < ROWS * COLS; i++) {
        if (play_cell(play_state(&game), i / COLS, i % COLS) == 'F')
            play_mark(&game, i / COLS, i % COLS, "none");
    }
    play_to_end(&game);
    return play_replay(&game);
}

static const reply *export_as(const reply *replay, const char *format)
{
    const reply *file =
        client_get(user, API "/replay?watchId=%s&format=%s", reply_text(replay, "watchId"), format);

    assert_status(file, 200);
    return file;
}

START_TEST(a_replay_is_the_final_state_with_the_layout_and_every_move)
{
    test_game game = play_start(user, "{'layout':['.*.*.']}");

    play_flag(&game, 0, 4);
    play_dig(&game, 0, 0);
    wait_for_clock(&game, 20);
    play_flag(&game, 0, 4);
    play_mark(&game, 0, 4, "flag");
    play_chord(&game, 0, 0);
    play_hint(&game);
    play_mark(&game, 0, 1, "flag");
    const reply *ended = play_resign(&game);
    const reply *replay = play_replay(&game);

    assert_json(replay, "%s", ended->body);
    assert_json(replay,
                "{'layout':['.*.*.'],'moves':["
                "{'action':'flag','row':0,'col':4,'mark':'flag','atMs':0,'changes':[[0,4,'F']]},"
                "{'action':'dig','row':0,'col':0,'mark':null,'atMs':0,'changes':[[0,0,'1']]},"
                "{'action':'flag','mark':'question','changes':[[0,4,'?']]},"
                "{'action':'flag','mark':'flag'},"
                "{'action':'chord','row':0,'col':0,'changes':[]},"
                "{'action':'hint','row':0,'col':2,'mark':null,'changes':[[0,2,'2']]},"
                "{'action':'flag'},"
                "{'action':'resign','row':null,'col':null,'mark':null,'atMs':%d}]}",
                reply_int(ended, "elapsedMs"));
    ck_assert_int_gt(reply_int(replay, "moves.2.atMs"), 20);
}

START_TEST(only_an_ended_game_has_a_replay)
{
    test_game game = play_start(user, "{" SMALL_LAYOUT "}");

    assert_problem(play_replay(&game), 409, "game_in_progress", NULL);
    play_dig(&game, 0, 2);
    assert_json(play_replay(&game), "{'status':'lost'}");
    assert_problem(client_get(user, API "/replay?gameId=%s&format=avi", game.id), 400,
                   "invalid_request", "format");
}

static void play_again(const test_game *game, const reply *move)
{
    const char *action = reply_text(move, "action");
    int row = reply_int(move, "row");
    int col = reply_int(move, "col");

    if (strcmp(action, "hint") == 0)
        play_mark(game, row, col, "none");
    if (strcmp(action, "flag") == 0)
        assert_status(play_mark(game, row, col, reply_text(move, "mark")), 200);
    else if (strcmp(action, "chord") == 0)
        assert_status(play_chord(game, row, col), 200);
    else
        assert_status(play_dig(game, row, col), 200);
}

static void apply_changes(char board[ROWS][COLS], const reply *move)
{
    for (int i = 0; i < reply_length(move, "changes"); i++) {
        const reply change = {.json = json_array_get(reply_find(move, "changes"), i)};
        char *cell = &board[reply_int(&change, "0")][reply_int(&change, "1")];

        require(*cell != *reply_text(&change, "2"), "a change that changes nothing");
        *cell = *reply_text(&change, "2");
    }
}

START_TEST(the_moves_and_the_changes_both_lead_to_the_final_board)
{
    for (unsigned seed = 0; seed < GAMES; seed++) {
        const reply *replay = varied_game(seed);
        test_game again = play_layout_of(user, replay);
        char board[ROWS][COLS];

        memset(board, '#', sizeof board);
        ck_assert_int_eq(reply_length(replay, "moves"), reply_int(replay, "version"));
        for (int i = 0; i < reply_length(replay, "moves"); i++) {
            const reply move = {.json = json_array_get(reply_find(replay, "moves"), i)};

            play_again(&again, &move);
            apply_changes(board, &move);
        }
        ck_assert(replies_agree(replay, play_state(&again), "board"));
        for (int i = 0; i < ROWS * COLS; i++)
            ck_assert_int_eq(board[i / COLS][i % COLS], play_cell(replay, i / COLS, i % COLS));
    }
}

/* Plays a line such as "1.250 lr 3 1 (40 8)" as a viewer does: by its pixels, on release. */
static void click(const test_game *game, const char *line)
{
    char *rest;
    const char *event = strchr(line, ' ') + 1;
    int col_from_1 = (int)strtol(event + 2, &rest, 10);
    int row_from_1 = (int)strtol(rest, &rest, 10);
    int col = (int)strtol(rest + strlen(" ("), &rest, 10) / PIXELS_A_CELL;
    int row = (int)strtol(rest, &rest, 10) / PIXELS_A_CELL;

    require(*rest == ')' && row + 1 == row_from_1 && col + 1 == col_from_1, "bad event: %s", line);
    if (strncmp(event, "lr", 2) == 0)
        assert_status(play_dig(game, row, col), 200);
    else if (strncmp(event, "rr", 2) == 0)
        assert_status(play_flag(game, row, col), 200);
    else if (strncmp(event, "mr", 2) == 0)
        assert_status(play_chord(game, row, col), 200);
}

START_TEST(rawvf_events_played_as_clicks_lead_to_the_final_board)
{
    for (unsigned seed = 0; seed < GAMES; seed++) {
        const reply *replay = varied_game(seed);
        test_game again = play_layout_of(user, replay);
        char *events = strstr(export_as(replay, "rawvf")->body, "\nEvents:\n");

        ck_assert_ptr_nonnull(events);
        events += strlen("\nEvents:\n");
        for (const char *line; (line = strsep(&events, "\n")) && *line;)
            click(&again, line);
        ck_assert(replies_agree(replay, play_state(&again), "board"));
    }
}

START_TEST(rawvf_has_its_header_and_board_whatever_the_name)
{
    test_game game = small_game_in_play();

    play_with(&game, "/player", "'player':'Board: Events:'");
    const reply *file = export_as(small_game_win(&game), "rawvf");

    ck_assert(reply_has_type(file, "text/plain"));
    assert_contains(file->body, "RawVF_Version: Rev7\n");
    assert_contains(file->body, "\nWidth: 4\nHeight: 3\nMines: 2\n");
    assert_contains(file->body, "\nBBBV: 5\n");
    assert_contains(file->body, "\nBoard:\n00*0\n0000\n00*0\nEvents:\n0.000 lc 1 1 (8 8)\n");
    assert_contains(file->body, "\nPlayer: Board");
}

START_TEST(mbf_is_the_size_and_each_mine_by_column_and_row)
{
    static const unsigned char expected[] = {3, 2, 0, 1, 2, 1};
    test_game game = play_start(user, "{'layout':['...','..*']}");
    const reply *file = export_as(play_dig(&game, 1, 2), "mbf");

    ck_assert(reply_has_type(file, "application/octet-stream"));
    ck_assert_uint_eq(file->size, sizeof expected);
    ck_assert_mem_eq(file->body, expected, sizeof expected);
}

START_TEST(an_exported_board_imports_as_the_same_layout)
{
    const reply *replay = varied_game(0);
    const reply *file = export_as(replay, "mbf");
    const client_request import = {.target = API "/import", .body = file->body, .size = file->size};
    test_game game = play_adopt(user, client_send(user, &import));

    play_dig(&game, 4, 4);
    play_resign(&game);
    ck_assert(replies_agree(replay, play_replay(&game), "layout"));
}

Suite *test_suite(void)
{
    return fixture_suite("replay", a_replay_is_the_final_state_with_the_layout_and_every_move,
                         only_an_ended_game_has_a_replay,
                         the_moves_and_the_changes_both_lead_to_the_final_board,
                         rawvf_events_played_as_clicks_lead_to_the_final_board,
                         rawvf_has_its_header_and_board_whatever_the_name,
                         mbf_is_the_size_and_each_mine_by_column_and_row,
                         an_exported_board_imports_as_the_same_layout);
}
