#include "api/reply/outcome_problem.h"

#include "base/container.h"

typedef struct explanation {
    problem_code code;
    const char *detail;
} explanation;

static const explanation rule_explanations[] = {
    [MS_ERR_GAME_OVER] = {PROBLEM_GAME_OVER, "The game has ended. Start another with /start."},
    [MS_ERR_NOT_STARTED] = {PROBLEM_NOT_STARTED, "No cell is open yet. Dig one first."},
    [MS_ERR_NO_HINTS] = {PROBLEM_NO_HINTS_LEFT, "All of this game's hints are used."},
    [MS_ERR_MOVE_LIMIT] = {PROBLEM_MOVE_LIMIT,
                           "A game takes 10,000 moves, or four a cell if that is more. A shorter "
                           "batch may fit, and a Minesweeper game in play can still be resigned."},
    [MS_ERR_IMPOSSIBLE] = {PROBLEM_IMPOSSIBLE_POSITION,
                           "No layout agrees with the numbers and the mine total. Check both."},
    [MS_ERR_TOO_COMPLEX] = {PROBLEM_TOO_COMPLEX,
                            "Counting this position's layouts is beyond the solver's budget."},
    [MS_ERR_NO_GUESS_UNAVAILABLE] = {PROBLEM_NO_GUESS_UNAVAILABLE,
                                     "No layout that logic alone can win was found from this cell. "
                                     "Dig another, or start a game with fewer mines."},
};

static const explanation outcome_explanations[] = {
    [OUTCOME_OWNED] = {PROBLEM_INVALID_REQUEST,
                       "This game has its account's name. Rename the account with POST /account."},
    [OUTCOME_UNAIDED] = {PROBLEM_NOT_ALLOWED,
                         "An attempt at a challenge takes no hint, analysis or pause."},
    [OUTCOME_UNKNOWN_OWNER] = {PROBLEM_UNKNOWN_TOKEN, "The token's account has been erased."},
    [OUTCOME_BUSY] = {PROBLEM_SERVER_BUSY, "Too much is waiting, for this game or for the workers. "
                                           "Nothing was changed; try again."},
    [OUTCOME_FULL] = {PROBLEM_SERVER_FULL, "The server is at --max-games or --max-db-mb, and "
                                           "every game that it holds is in use."},
    [OUTCOME_UNAVAILABLE] = {PROBLEM_STORAGE_UNAVAILABLE,
                             "The database is failing. Try again; with `version`, a move cannot "
                             "be made twice."},
    [OUTCOME_DAMAGED] = {PROBLEM_INTERNAL_ERROR,
                         "What is stored is damaged, or a newer release wrote it."},
};

static void describe_rule(const session_call *call, problem *found)
{
    ms_error error = call->draft.error;

    if (error == MS_ERR_ROW || error == MS_ERR_COL)
        problem_off_the_board(found, ms_game_setup(call->after->minesweeper)->size,
                              error == MS_ERR_ROW);
    else if (error == MS_ERR_MEMORY)
        problem_out_of_memory(found);
    else if (error == MS_ERR_GAME_OVER && call->change.source)
        problem_invalid(found, "atVersion",
                        "That game ended at version %d, so atVersion must be from 0 to %d.",
                        call->draft.move_index, call->draft.move_index - 1);
    else if (error == MS_ERR_MOVE_LIMIT && call->change.kind == CHANGE_PLAYER)
        problem_set(found, PROBLEM_MOVE_LIMIT, NULL, "A game's player can be named %d times.",
                    CHANGE_NAMING_LIMIT);
    else if (error < COUNT_OF(rule_explanations) && rule_explanations[error].detail)
        problem_set(found, rule_explanations[error].code, NULL, "%s",
                    rule_explanations[error].detail);
    else
        problem_set(found, PROBLEM_INTERNAL_ERROR, NULL, "The engine did not expect this: %s.",
                    ms_error_text(error));
}

void outcome_problem_describe(outcome result, const session_call *call, const char *id_name,
                              problem *found)
{
    switch (result) {
    case OUTCOME_REFUSED:
        describe_rule(call, found);
        break;
    case OUTCOME_UNKNOWN_GAME:
        if (strcmp(id_name, "from") == 0)
            problem_set(found, PROBLEM_UNKNOWN_GAME, id_name,
                        "No game has this gameId or watchId. It may have expired.");
        else
            problem_set(found, PROBLEM_UNKNOWN_GAME, id_name,
                        "No game has this %s. It may have expired, or this may be its other id.",
                        id_name);
        break;
    case OUTCOME_WRONG_GAME:
        problem_set(found, PROBLEM_WRONG_GAME, id_name, "This %s is of %s.",
                    strcmp(id_name, "from") == 0 ? "id" : id_name,
                    call->after->kind == GAME_NUMBER
                        ? "a number game, which takes only /guess and /state"
                        : "a Minesweeper game, which does not take /guess");
        break;
    case OUTCOME_VERSION_CONFLICT:
        found->version = snapshot_version(call->after);
        problem_set(found, PROBLEM_VERSION_CONFLICT, "version",
                    "The game is at version %d, not %d. Read /state to see what has happened.",
                    found->version, call->change.version);
        break;
    default:
        problem_set(found, outcome_explanations[result].code, NULL, "%s",
                    outcome_explanations[result].detail);
    }
}
