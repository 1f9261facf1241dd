#include <minesweeper/error.h>

const char *ms_error_text(ms_error error)
{
    switch (error) {
    case MS_OK:
        return "no error";
    case MS_ERR_MEMORY:
        return "out of memory";
    case MS_ERR_INVALID:
        return "invalid argument";
    case MS_ERR_ROW:
        return "the row is off the board";
    case MS_ERR_COL:
        return "the column is off the board";
    case MS_ERR_GAME_OVER:
        return "the game is over";
    case MS_ERR_NOT_STARTED:
        return "no cell has been opened yet";
    case MS_ERR_IN_PROGRESS:
        return "the game has not ended";
    case MS_ERR_NO_HINTS:
        return "no hints are left";
    case MS_ERR_MOVE_LIMIT:
        return "the game has reached its limit of moves";
    case MS_ERR_NEEDS_LAYOUT:
        return "the mines have not been laid";
    case MS_ERR_IMPOSSIBLE:
        return "no layout fits the position";
    case MS_ERR_TOO_COMPLEX:
        return "the position is too complex";
    case MS_ERR_NO_GUESS_UNAVAILABLE:
        return "no layout was found that needs no guess";
    }
    return "unknown error";
}
