/* The API's errors, as RFC 9457 problem details. */
#ifndef API_REPLY_PROBLEM_H
#define API_REPLY_PROBLEM_H

#include "http/http.h"

#include <minesweeper/board.h>

typedef enum problem_code {
    PROBLEM_NONE,
    PROBLEM_INVALID_REQUEST,
    PROBLEM_UNKNOWN_GAME,
    PROBLEM_WRONG_GAME,
    PROBLEM_UNKNOWN_ACCOUNT,
    PROBLEM_UNKNOWN_CHALLENGE,
    PROBLEM_UNAUTHORIZED,
    PROBLEM_UNKNOWN_TOKEN,
    PROBLEM_NOT_ALLOWED,
    PROBLEM_NOT_FOUND,
    PROBLEM_METHOD_NOT_ALLOWED,
    PROBLEM_VERSION_CONFLICT,
    PROBLEM_GAME_OVER,
    PROBLEM_NOT_STARTED,
    PROBLEM_NO_HINTS_LEFT,
    PROBLEM_MOVE_LIMIT,
    PROBLEM_GAME_IN_PROGRESS,
    PROBLEM_NAME_TAKEN,
    PROBLEM_SEALED,
    PROBLEM_NOT_OPEN,
    PROBLEM_CHALLENGE_CLOSED,
    PROBLEM_ENTRIES_CLOSED,
    PROBLEM_NO_BOARDS_LEFT,
    PROBLEM_TOO_LARGE,
    PROBLEM_IMPOSSIBLE_POSITION,
    PROBLEM_TOO_COMPLEX,
    PROBLEM_NO_GUESS_UNAVAILABLE,
    PROBLEM_NO_BOARD_FOR_CHALLENGE,
    PROBLEM_RATE_LIMITED,
    PROBLEM_INTERNAL_ERROR,
    PROBLEM_SERVER_FULL,
    PROBLEM_NO_ROOM_FOR_ACCOUNT,
    PROBLEM_SERVER_BUSY,
    PROBLEM_STORAGE_UNAVAILABLE,
} problem_code;

typedef struct problem {
    problem_code code;
    int version;       /* with PROBLEM_VERSION_CONFLICT */
    int retry_after_s; /* or 0 */
    char field[96];    /* or empty */
    char detail[384];  /* for the programmer: the cause and the mend */
} problem;

/* Keeps the first problem that it is given. `field` may be NULL. Always returns false. */
bool problem_set(problem *found, problem_code code, const char *field, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

#define problem_invalid(found, field, ...)                                                         \
    problem_set(found, PROBLEM_INVALID_REQUEST, field, __VA_ARGS__)

/* Follows problem_set(), and asks for a wait of whole seconds: at least one. */
void problem_retry_after(problem *found, int64_t wait_ms);

bool problem_out_of_memory(problem *found);
bool problem_no_randomness(problem *found);

/* For a cell whose row, or else whose column, is off a board of this size. */
bool problem_off_the_board(problem *found, ms_size size, bool is_row);

/* Turns the field "row" into "moves[3].row". */
void problem_place_in_list(problem *found, const char *list, size_t index);

void problem_send(const problem *found, http_request *request, int language);

#endif
