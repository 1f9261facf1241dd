/* A player who works along the edge of what is open, as people do, but who knows the mines. */
#include "bench/script.h"

#include "support/boards.h"

enum {
    IDLE_MOVE_EVERY = 10
};

struct player {
    ms_game *game;
    ms_layout *layout;
    ms_random random;
    script *notes;
};

static int pick(struct player *player, int bound)
{
    return (int)ms_random_below(&player->random, (uint32_t)bound);
}

static void play(struct player *player, ms_action action, int index)
{
    ms_move move = {.action = action, .cell = ms_size_cell(ms_game_view(player->game).size, index)};
    script *notes = player->notes;

    require(ms_game_play(player->game, &move, NULL) == MS_OK && notes->count < SCRIPT_MAX_MOVES,
            "script %d has gone astray", notes->seed);
    notes->moves[notes->count++] =
        (script_move){(uint8_t)action, (uint8_t)move.cell.row, (uint8_t)move.cell.col};
}

/* Makes one move around an opened number. False if nothing is left to do there. */
static bool work_around(struct player *player, int index)
{
    ms_view view = ms_game_view(player->game);
    int neighbours[8];
    int hidden[8];
    int count = ms_size_neighbours(view.size, index, neighbours);
    int hidden_count = 0;
    int flags = 0;

    for (int i = 0; i < count; i++) {
        flags += view.cells[neighbours[i]] == MS_SHOW_FLAG;
        if (view.cells[neighbours[i]] == MS_SHOW_HIDDEN)
            hidden[hidden_count++] = neighbours[i];
    }
    if (hidden_count == 0)
        return false;

    int target = hidden[pick(player, hidden_count)];
    if (view.cells[index] == '0' + flags)
        play(player, MS_CHORD, index);
    else
        play(player, player->layout->is_mine[target] ? MS_FLAG : MS_DIG, target);
    return true;
}

static void advance(struct player *player)
{
    ms_view view = ms_game_view(player->game);
    int cells = ms_size_cells(view.size);
    int start = pick(player, cells);
    int enclosed = 0; /* a safe cell, in case those left are all walled in by mines */

    for (int step = 0; step < cells; step++) {
        int index = (start + step) % cells;

        if (ms_shows_number(view.cells[index]) && work_around(player, index))
            return;
        if (view.cells[index] == MS_SHOW_HIDDEN && !player->layout->is_mine[index])
            enclosed = index;
    }
    play(player, MS_DIG, enclosed);
}

static void compose(script *notes, ms_key key)
{
    const ms_difficulty *expert = ms_difficulty_find("expert");
    struct player player = {
        .game = board_start((ms_setup){.difficulty = expert, .key = key}),
        .random = board_generator(SCRIPTS + notes->seed),
        .notes = notes,
    };
    int first = pick(&player, ms_size_cells(expert->size));

    play(&player, MS_DIG, first);
    assert_ok(ms_game_layout(player.game, &player.layout));
    while (ms_game_state(player.game, 0).status == MS_PLAYING) {
        if ((notes->count + 1) % IDLE_MOVE_EVERY == 0)
            play(&player, MS_DIG, first);
        else
            advance(&player);
    }
    ms_layout_free(player.layout);
    ms_game_free(player.game);
}

static const script *pick_from(script scripts[SCRIPTS], bool is_seeded, int index)
{
    if (scripts[0].count == 0) {
        for (int seed = 0; seed < SCRIPTS; seed++) {
            scripts[seed].seed = seed;
            compose(&scripts[seed], is_seeded ? board_key(seed) : (ms_key){0});
        }
    }
    return &scripts[index % SCRIPTS];
}

const script *script_at(int index)
{
    static script scripts[SCRIPTS];

    return pick_from(scripts, true, index);
}

const script *script_for_known_key(int index)
{
    static script scripts[SCRIPTS];

    return pick_from(scripts, false, index);
}
