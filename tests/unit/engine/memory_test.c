/* Fails the Nth allocation or write, for each N. */
#include "support/allocator.h"
#include "support/boards.h"

static bool discard(void *context, const void *bytes, size_t size)
{
    (void)context, (void)bytes, (void)size;
    return !allocator_fails_now();
}

static ms_error start_another(ms_game *game)
{
    ms_game *other = NULL;
    ms_error error = ms_game_new(ms_game_setup(game), &other);

    ms_game_free(other);
    return error;
}

static ms_error copy(ms_game *game)
{
    ms_game *other = NULL;
    ms_error error = ms_game_copy(game, &other);

    ms_game_free(other);
    return error;
}

static ms_error dig_first(ms_game *game)
{
    return ms_game_dig(game, (ms_cell){0, 0}, 0);
}

static ms_error export(ms_game *game)
{
    const ms_move moves[] = {{.action = MS_DIG}, {.action = MS_RESIGN}};
    ms_layout *layout = NULL;
    ms_error error = ms_game_layout(game, &layout);

    if (!error)
        error = ms_layout_write_mbf(layout, discard, NULL);
    if (!error)
        error = ms_replay_write_rawvf(&(ms_replay){ms_game_setup(game), layout, moves, 2, NULL},
                                      discard, NULL);
    ms_layout_free(layout);
    return error;
}

static ms_error read_file(const char *bytes, size_t size)
{
    ms_layout *layout = NULL;
    ms_fault fault;
    ms_error error = ms_layout_read(bytes, size, &layout, &fault);

    ms_layout_free(layout);
    return error;
}

static ms_error import(ms_game *game)
{
    ms_error error = read_file("*.\n..", 5);

    (void)game;
    return error ? error : read_file("\2\2\0\1\0\0", 6);
}

static void assert_fails_cleanly(ms_error (*call)(ms_game *), ms_game *game)
{
    ms_game *before = NULL;
    int nth = 1;

    assert_ok(ms_game_copy(game, &before));
    for (;; nth++) {
        allocator_fail_after(nth);
        ms_error error = call(game);
        bool struck = !allocator_is_armed();
        allocator_fail_after(0);

        ck_assert_int_eq(error, struck ? MS_ERR_MEMORY : MS_OK);
        if (!struck)
            break;
        ck_assert_mem_eq(game, before, ms_game_footprint(game));
    }
    ck_assert_int_gt(nth, 1);
    ms_game_free(before);
}

START_TEST(a_call_that_runs_out_of_memory_says_so_and_changes_nothing)
{
    ms_game *game = board_start((ms_setup){.size = {9, 9, 30}});

    assert_fails_cleanly(start_another, game);
    assert_fails_cleanly(copy, game);
    assert_fails_cleanly(dig_first, game);
    assert_fails_cleanly(export, game);
    assert_fails_cleanly(import, game);
    ms_game_free(game);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("memory");
    TCase *tests = suite_add_case(suite, "memory");

    tcase_add_test(tests, a_call_that_runs_out_of_memory_says_so_and_changes_nothing);
    return suite;
}
