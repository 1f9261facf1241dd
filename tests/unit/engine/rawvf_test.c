#include "base/buffer.h"
#include "support/boards.h"

#include <stdlib.h>

static ms_error write_replay(const ms_game *game, const ms_move *moves, size_t count,
                             const char *player, buffer *file)
{
    ms_layout *layout = NULL;

    assert_ok(ms_game_layout(game, &layout));
    ms_replay replay = {ms_game_setup(game), layout, moves, count, player};
    ms_error error = ms_replay_write_rawvf(&replay, board_collect, file);
    ms_layout_free(layout);
    return error;
}

START_TEST(a_game_is_written_in_full)
{
    const ms_move moves[] = {
        {MS_FLAG, {0, 2}, MS_MARK_QUESTION, 400},
        {MS_DIG, {1, 1}, .at_ms = 1000},
        {MS_FLAG, {0, 0}, MS_MARK_CYCLE, 1050},
        {MS_CHORD, {1, 1}, .at_ms = 2250},
    };
    ms_game *game = board_game("*.. ...");
    buffer file = {0};

    assert_ok(write_replay(game, moves, 4, "지뢰", &file));
    ck_assert_str_eq(buffer_text(&file),
                     "RawVF_Version: Rev7\nProgram: minesweeperd\nPlayer: 지뢰\nLevel: Custom\n"
                     "Width: 3\nHeight: 2\nMines: 1\nMarks: On\nMode: Classic\nTime: 1.250\n"
                     "BBBV: 2\nStatus: won\n"
                     "Board:\n*00\n000\n"
                     "Events:\n"
                     "0.000 rc 3 1 (40 8)\n0.000 rr 3 1 (40 8)\n"
                     "0.000 rc 3 1 (40 8)\n0.000 rr 3 1 (40 8)\n"
                     "0.000 lc 2 2 (24 24)\n0.000 lr 2 2 (24 24)\n"
                     "0.050 rc 1 1 (8 8)\n0.050 rr 1 1 (8 8)\n"
                     "1.250 mc 2 2 (24 24)\n1.250 mr 2 2 (24 24)\n");
    buffer_free(&file);
    ms_game_free(game);
}

START_TEST(a_name_stays_on_its_line)
{
    const ms_move moves[] = {{.action = MS_DIG}, {.action = MS_RESIGN}};
    ms_game *game = board_start((ms_setup){.difficulty = ms_difficulty_find("expert")});
    buffer file = {0};

    assert_ok(ms_game_play(game, &moves[0], NULL));
    assert_ok(write_replay(game, moves, 2, "%s\r\nBoard:\u2028a\u2029b\xC2\x85!", &file));
    ck_assert_ptr_nonnull(
        strstr(buffer_text(&file), "\nPlayer: %s  Board: a b !\nLevel: Expert\n"));
    ck_assert_ptr_nonnull(strstr(buffer_text(&file), "\nStatus: lost\n"));
    buffer_free(&file);
    ms_game_free(game);
}

START_TEST(the_last_event_of_a_resigned_game_is_at_its_time)
{
    const ms_move moves[] = {{MS_DIG, {0, 2}, .at_ms = 1000}, {MS_RESIGN, .at_ms = 8500}};
    ms_game *game = board_game(".*.");
    buffer file = {0};

    assert_ok(write_replay(game, moves, 2, NULL, &file));
    ck_assert_ptr_nonnull(strstr(buffer_text(&file), "\nTime: 7.500\n"));
    ck_assert_str_eq(strstr(buffer_text(&file), "Events:"),
                     "Events:\n0.000 lc 3 1 (40 8)\n0.000 lr 3 1 (40 8)\n7.500 mv 3 1 (40 8)\n");
    buffer_free(&file);
    ms_game_free(game);
}

START_TEST(nothing_is_written_of_a_game_in_play_or_one_with_an_illegal_move)
{
    const ms_move moves[] = {{.action = MS_DIG}, {.action = MS_DIG, .cell = {0, 3}}};
    ms_game *game = board_game(".*.");
    buffer file = {0};

    ck_assert_int_eq(write_replay(game, moves, 1, NULL, &file), MS_ERR_IN_PROGRESS);
    ck_assert_int_eq(write_replay(game, moves, 2, NULL, &file), MS_ERR_COL);
    ck_assert_uint_eq(file.size, 0);
    ms_game_free(game);
}

/* As a viewer does: by the pixels alone, with the right button only ever cycling. */
static void click(ms_game *game, char *line)
{
    char *rest = NULL;
    int64_t ms = (int64_t)(strtod(line, &rest) * 1000 + 0.25);
    ms_cell cell;
    ms_error error = MS_OK;

    cell.col = (int)strtol(strchr(rest, '(') + 1, &line, 10) / 16;
    cell.row = (int)strtol(line, NULL, 10) / 16;
    if (strncmp(rest, " lr", 3) == 0)
        error = ms_game_dig(game, cell, ms);
    else if (strncmp(rest, " rc", 3) == 0)
        error = ms_game_flag(game, cell, MS_MARK_CYCLE, ms);
    else if (strncmp(rest, " mr", 3) == 0)
        error = ms_game_chord(game, cell, ms);
    if (error)
        ck_abort_msg("%s: %s", rest, ms_error_text(error));
}

static ms_game *view_file(char *text)
{
    char *board = strstr(text, "\nBoard:\n") + strlen("\nBoard:\n");
    char *events = strstr(board, "\nEvents:\n");
    char *rest = NULL;

    *events = '\0';
    for (char *end = strchr(board, '\n'); end; end = strchr(end, '\n'))
        *end = ' ';
    ms_game *game = board_game(board);
    for (char *line = strtok_r(events + strlen("\nEvents:\n"), "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest))
        click(game, line);
    return game;
}

static void play_and_view(ms_random *random)
{
    static ms_move moves[MS_MOVE_LIMIT];
    ms_game *game = board_random_game(random);
    size_t count = 0;
    buffer file = {0};

    while (ms_game_check_action(game, MS_DIG) == MS_OK) {
        moves[count] = board_random_move(game, random);
        assert_ok(ms_game_play(game, &moves[count++], NULL));
    }
    assert_ok(write_replay(game, moves, count, NULL, &file));
    ck_assert_ptr_nonnull(buffer_text(&file));

    ms_game *viewed = view_file(file.data);
    ms_state end = ms_game_state(game, 0);
    if (end.last_move.action == MS_RESIGN)
        assert_ok(ms_game_resign(viewed, end.elapsed_ms));
    ck_assert_mem_eq(ms_game_view(viewed).cells, ms_game_view(game).cells,
                     ms_size_cells(ms_game_setup(game)->size));
    ck_assert_int_eq(ms_game_state(viewed, 0).elapsed_ms, end.elapsed_ms);
    buffer_free(&file);
    ms_game_free(viewed);
    ms_game_free(game);
}

START_TEST(the_events_played_as_clicks_reach_the_same_board_in_the_same_time)
{
    ms_random random = board_generator(2);

    for (int i = 0; i < 200; i++)
        play_and_view(&random);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("RAWVF");
    TCase *tests = suite_add_case(suite, "RAWVF");

    tcase_add_test(tests, a_game_is_written_in_full);
    tcase_add_test(tests, a_name_stays_on_its_line);
    tcase_add_test(tests, the_last_event_of_a_resigned_game_is_at_its_time);
    tcase_add_test(tests, nothing_is_written_of_a_game_in_play_or_one_with_an_illegal_move);
    tcase_add_test(tests, the_events_played_as_clicks_reach_the_same_board_in_the_same_time);
    return suite;
}
