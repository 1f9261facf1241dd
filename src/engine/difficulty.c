#include <minesweeper/difficulty.h>

#include <string.h>

static const ms_difficulty difficulties[] = {
    {"easy", "beginner", {.rows = 9, .cols = 9, .mines = 10}},
    {"medium", "intermediate", {.rows = 16, .cols = 16, .mines = 40}},
    {"hard", NULL, {.rows = 24, .cols = 24, .mines = 99}},
    {"expert", NULL, {.rows = 16, .cols = 30, .mines = 99}},
};

const ms_difficulty *ms_difficulty_at(size_t index)
{
    return index < sizeof difficulties / sizeof *difficulties ? &difficulties[index] : NULL;
}

const ms_difficulty *ms_difficulty_find(const char *name)
{
    for (size_t i = 0; ms_difficulty_at(i); i++) {
        const ms_difficulty *difficulty = ms_difficulty_at(i);

        if (strcmp(name, difficulty->name) == 0 ||
            (difficulty->alias && strcmp(name, difficulty->alias) == 0))
            return difficulty;
    }
    return NULL;
}
