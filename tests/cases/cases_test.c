/*
 * Cases whose answers are known from other programs, in the folder $MINESWEEPER_TEST_CASES.
 * Each file is a JSON list:
 *
 *     boards.json         {name, layout, bbbv, openings, islands}
 *     games.json          {name, layout, bbbv, moves}, won on the last move; a flag toggles
 *     mbf/layouts.json    {file, layout, bbbv}, for the MBF files beside it
 *     probabilities.json  {name, board, mines, expected}
 */
#include "support/fixture.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define TOLERANCE 1e-9

static const char *case_path(char path[SCRATCH_PATH_SIZE], const char *name)
{
    const char *folder = getenv("MINESWEEPER_TEST_CASES");

    require(folder, "run this with: make check-cases CASES=folder");
    return scratch_path(path, folder, name);
}

static void for_each_case(const char *name, void (*check)(const reply *known))
{
    char path[SCRATCH_PATH_SIZE];
    json_error_t error;
    json_t *cases = json_load_file(case_path(path, name), 0, &error);

    require(json_array_size(cases) > 0, "%s holds no cases: %s", path, error.text);
    for (size_t i = 0; i < json_array_size(cases); i++) {
        reply known = {.json = json_array_get(cases, i)};

        known.body = allocated(json_dumps(known.json, JSON_COMPACT));
        check(&known);
        free(known.body);
    }
    printf("%s: %zu cases agree\n", name, json_array_size(cases));
    json_decref(cases);
}

static void assert_figure(const reply *known, const reply *ended, const char *name)
{
    require(json_equal(reply_find(known, name), json_object_get(reply_find(ended, "stats"), name)),
            "%s differs for %.60s: %s", name, known->body, ended->body);
}

static const reply *give_up(const test_game *game)
{
    play_dig(game, 0, 0);
    play_resign(game);
    return play_replay(game);
}

static void check_board(const reply *known)
{
    test_game game = play_layout_of(user, known);
    const reply *ended = give_up(&game);

    assert_figure(known, ended, "bbbv");
    assert_figure(known, ended, "openings");
    assert_figure(known, ended, "islands");
}

static const reply *play_recorded(const test_game *game, const reply *state, const reply *move)
{
    const char *action = reply_text(move, "action");
    int row = reply_int(move, "row");
    int col = reply_int(move, "col");

    if (strcmp(action, "flag") == 0)
        return play_mark(game, row, col, play_cell(state, row, col) == 'F' ? "none" : "flag");
    return strcmp(action, "dig") == 0 ? play_dig(game, row, col) : play_chord(game, row, col);
}

static void check_game(const reply *known)
{
    test_game game = play_layout_of(user, known);
    const reply *state = play_state(&game);
    int count = reply_length(known, "moves");

    for (int i = 0; i < count; i++) {
        const reply move = {.json = json_array_get(reply_find(known, "moves"), i)};

        state = play_recorded(&game, state, &move);
        require((strcmp(reply_text(state, "status"), "won") == 0) == (i == count - 1),
                "%s, after move %d of %d: %s", reply_text(known, "name"), i + 1, count,
                state->body);
    }
    assert_json(state, "{'stats':{'bbbv':%d,'bbbvSolved':%d,'clicks':%d}}",
                reply_int(known, "bbbv"), reply_int(known, "bbbv"), count);
}

static void check_file(const reply *known)
{
    char folder[SCRATCH_PATH_SIZE];
    char path[SCRATCH_PATH_SIZE];
    size_t size;
    char *bytes = scratch_read(
        scratch_path(path, case_path(folder, "mbf"), reply_text(known, "file")), &size);
    const client_request import = {.target = API "/import", .body = bytes, .size = size};
    test_game game = play_adopt(user, client_send(user, &import));
    const reply *ended = give_up(&game);

    require(replies_agree(known, ended, "layout"), "%s is read as %s", path, ended->body);
    assert_figure(known, ended, "bbbv");
    free(bytes);
}

static bool is_same_chance(const json_t *expected, const json_t *actual)
{
    if (json_is_null(expected))
        return json_is_null(actual);
    return json_is_number(actual) &&
           fabs(json_number_value(actual) - json_number_value(expected)) <= TOLERANCE;
}

static void check_position(const reply *known)
{
    char *board = allocated(json_dumps(reply_find(known, "board"), 0));
    const reply *analysis = client_post(user, API "/analyze", "{'board':%s,'mines':%d}", board,
                                        reply_int(known, "mines"));

    assert_status(analysis, 200);
    for (int row = 0; row < reply_length(known, "expected"); row++) {
        const json_t *expected = json_array_get(reply_find(known, "expected"), row);
        const json_t *actual = json_array_get(reply_find(analysis, "probabilities"), row);

        for (size_t col = 0; col < json_array_size(expected); col++)
            require(is_same_chance(json_array_get(expected, col), json_array_get(actual, col)),
                    "%s differs at (%d, %zu)", reply_text(known, "name"), row, col);
    }
    free(board);
}

START_TEST(real_boards_have_their_3bv_openings_and_islands)
{
    for_each_case("boards.json", check_board);
}

START_TEST(real_games_are_won_exactly_on_their_last_move)
{
    for_each_case("games.json", check_game);
}

START_TEST(real_board_files_import_as_their_layouts)
{
    for_each_case("mbf/layouts.json", check_file);
}

START_TEST(probabilities_are_exact)
{
    for_each_case("probabilities.json", check_position);
}

Suite *test_suite(void)
{
    return fixture_suite("cases", real_boards_have_their_3bv_openings_and_islands,
                         real_games_are_won_exactly_on_their_last_move,
                         real_board_files_import_as_their_layouts, probabilities_are_exact);
}
