#include "game/kind.h"

const char *const game_kind_names[] = {
    [GAME_MINESWEEPER] = "minesweeper",
    [GAME_NUMBER] = "number",
    NULL,
};

const game_rules *const game_kinds[] = {
    [GAME_MINESWEEPER] = &minesweeper_rules,
    [GAME_NUMBER] = &number_rules,
};
