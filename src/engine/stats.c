/*
 * 3BV and its parts. Each opening takes one dig, which also opens the cells along its shore; every
 * other safe cell lies on an island, and takes a dig of its own.
 */
#include "engine/game_private.h"

#include <stdlib.h>

enum terrain {
    TERRAIN_ISLAND,
    TERRAIN_ZERO,
    TERRAIN_OTHER, /* a mine, a shore, or a cell already counted */
};

struct survey {
    const ms_game *game;
    uint16_t *queue;
    uint8_t *terrain;
};

struct region {
    int cells, opened;
};

static void mark_shore(const struct survey *survey, int zero)
{
    int neighbours[8];
    int count = ms_size_neighbours(survey->game->setup.size, zero, neighbours);

    for (int i = 0; i < count; i++) {
        if (survey->terrain[neighbours[i]] == TERRAIN_ISLAND)
            survey->terrain[neighbours[i]] = TERRAIN_OTHER;
    }
}

/* The terrain starts as one island. */
static void map_terrain(const struct survey *survey)
{
    const ms_game *game = survey->game;

    for (int i = 0; i < game_cells(game); i++) {
        if (game_has_mine(game, i)) {
            survey->terrain[i] = TERRAIN_OTHER;
        } else if (game_mines_around(game, i) == 0) {
            survey->terrain[i] = TERRAIN_ZERO;
            mark_shore(survey, i);
        }
    }
}

/* Counts the connected cells of `start`'s terrain, and takes them off the map. */
static struct region take_region(const struct survey *survey, int start)
{
    uint8_t terrain = survey->terrain[start];
    struct region region = {0};

    survey->terrain[start] = TERRAIN_OTHER;
    survey->queue[region.cells++] = (uint16_t)start;
    for (int next = 0; next < region.cells; next++) {
        int index = survey->queue[next];
        int neighbours[8];
        int count = ms_size_neighbours(survey->game->setup.size, index, neighbours);

        region.opened += ms_shows_number(survey->game->shown[index]);
        for (int i = 0; i < count; i++) {
            if (survey->terrain[neighbours[i]] == terrain) {
                survey->terrain[neighbours[i]] = TERRAIN_OTHER;
                survey->queue[region.cells++] = (uint16_t)neighbours[i];
            }
        }
    }
    return region;
}

static ms_stats count_regions(const struct survey *survey)
{
    ms_stats stats = {0};

    for (int i = 0; i < game_cells(survey->game); i++) {
        if (survey->terrain[i] == TERRAIN_ZERO) {
            struct region opening = take_region(survey, i);

            stats.openings++;
            stats.bbbv++;
            stats.bbbv_solved += opening.opened == opening.cells;
        } else if (survey->terrain[i] == TERRAIN_ISLAND) {
            struct region island = take_region(survey, i);

            stats.islands++;
            stats.bbbv += island.cells;
            stats.bbbv_solved += island.opened;
        }
    }
    return stats;
}

ms_error ms_game_stats(const ms_game *game, ms_stats *stats)
{
    if (!game_has_ended(game))
        return MS_ERR_IN_PROGRESS;

    size_t cells = (size_t)game_cells(game);
    struct survey survey = {
        .game = game,
        .queue = malloc(cells * sizeof *survey.queue),
        .terrain = calloc(cells, sizeof *survey.terrain),
    };
    ms_error error = survey.queue && survey.terrain ? MS_OK : MS_ERR_MEMORY;

    if (!error) {
        map_terrain(&survey);
        *stats = count_regions(&survey);
        stats->clicks = game->version - (game->last_move.action == MS_RESIGN);
    }
    free(survey.queue);
    free(survey.terrain);
    return error;
}

int ms_game_useful_clicks(const ms_game *game)
{
    return game->useful_clicks;
}

bool ms_game_is_flagless(const ms_game *game)
{
    return !game->has_flagged;
}
