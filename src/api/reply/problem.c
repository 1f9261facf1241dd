#include "api/reply/problem.h"

#include "api/reply/emit.h"
#include "api/reply/messages.h"

#include <stdarg.h>
#include <stdio.h>

static const struct {
    int status;
    const char *title;
    const char *code;
    message message;
    int retry_after_s;
} kinds[] = {
#define KIND(name, status, title, code, retry)                                                     \
    [PROBLEM_##name] = {status, title, code, MESSAGE_##name, retry}
    KIND(INVALID_REQUEST, 400, "Bad Request", "invalid_request", 0),
    KIND(UNKNOWN_GAME, 400, "Bad Request", "unknown_game", 0),
    KIND(WRONG_GAME, 400, "Bad Request", "wrong_game", 0),
    KIND(UNKNOWN_ACCOUNT, 400, "Bad Request", "unknown_account", 0),
    KIND(UNKNOWN_CHALLENGE, 400, "Bad Request", "unknown_challenge", 0),
    KIND(UNAUTHORIZED, 401, "Unauthorized", "unauthorized", 0),
    KIND(UNKNOWN_TOKEN, 401, "Unauthorized", "unauthorized", 0),
    KIND(NOT_ALLOWED, 403, "Forbidden", "not_allowed", 0),
    KIND(NOT_FOUND, 404, "Not Found", "not_found", 0),
    KIND(METHOD_NOT_ALLOWED, 405, "Method Not Allowed", "method_not_allowed", 0),
    KIND(VERSION_CONFLICT, 409, "Conflict", "version_conflict", 0),
    KIND(GAME_OVER, 409, "Conflict", "game_over", 0),
    KIND(NOT_STARTED, 409, "Conflict", "not_started", 0),
    KIND(NO_HINTS_LEFT, 409, "Conflict", "no_hints_left", 0),
    KIND(MOVE_LIMIT, 409, "Conflict", "move_limit", 0),
    KIND(GAME_IN_PROGRESS, 409, "Conflict", "game_in_progress", 0),
    KIND(NAME_TAKEN, 409, "Conflict", "name_taken", 0),
    KIND(SEALED, 409, "Conflict", "sealed", 0),
    KIND(NOT_OPEN, 409, "Conflict", "not_open", 0),
    KIND(CHALLENGE_CLOSED, 409, "Conflict", "challenge_closed", 0),
    KIND(ENTRIES_CLOSED, 409, "Conflict", "entries_closed", 0),
    KIND(NO_BOARDS_LEFT, 409, "Conflict", "no_boards_left", 0),
    KIND(TOO_LARGE, 413, "Content Too Large", "too_large", 0),
    KIND(IMPOSSIBLE_POSITION, 422, "Unprocessable Content", "impossible_position", 0),
    KIND(TOO_COMPLEX, 422, "Unprocessable Content", "too_complex", 0),
    KIND(NO_GUESS_UNAVAILABLE, 422, "Unprocessable Content", "no_guess_unavailable", 0),
    KIND(NO_BOARD_FOR_CHALLENGE, 422, "Unprocessable Content", "no_guess_unavailable", 0),
    KIND(RATE_LIMITED, 429, "Too Many Requests", "rate_limited", 1),
    KIND(INTERNAL_ERROR, 500, "Internal Server Error", "internal_error", 0),
    KIND(SERVER_FULL, 503, "Service Unavailable", "server_full", 60),
    KIND(NO_ROOM_FOR_ACCOUNT, 503, "Service Unavailable", "server_full", 60),
    KIND(SERVER_BUSY, 503, "Service Unavailable", "server_busy", 1),
    KIND(STORAGE_UNAVAILABLE, 503, "Service Unavailable", "storage_unavailable", 1),
#undef KIND
};

bool problem_set(problem *found, problem_code code, const char *field, const char *format, ...)
{
    va_list arguments;

    if (found->code != PROBLEM_NONE)
        return false;
    found->code = code;
    found->retry_after_s = kinds[code].retry_after_s;
    (void)snprintf(found->field, sizeof found->field, "%s", field ? field : "");
    va_start(arguments, format);
    (void)vsnprintf(found->detail, sizeof found->detail, format, arguments);
    va_end(arguments);
    return false;
}

void problem_retry_after(problem *found, int64_t wait_ms)
{
    found->retry_after_s = wait_ms > 1000 ? (int)((wait_ms + 999) / 1000) : 1;
}

bool problem_out_of_memory(problem *found)
{
    return problem_set(found, PROBLEM_SERVER_BUSY, NULL, "The server is short of memory.");
}

bool problem_off_the_board(problem *found, ms_size size, bool is_row)
{
    const char *name = is_row ? "row" : "col";

    return problem_invalid(found, name,
                           "%s must be from 0 to %d: the board has %d rows and %d columns.", name,
                           (is_row ? size.rows : size.cols) - 1, size.rows, size.cols);
}

bool problem_no_randomness(problem *found)
{
    return problem_set(found, PROBLEM_SERVER_BUSY, NULL, "The system gave no randomness.");
}

void problem_place_in_list(problem *found, const char *list, size_t index)
{
    char field[sizeof found->field];

    (void)snprintf(field, sizeof field, "%s[%zu]%s%.60s", list, index, found->field[0] ? "." : "",
                   found->field);
    memcpy(found->field, field, sizeof field);
}

void problem_send(const problem *found, http_request *request, int language)
{
    buffer body = {0};

    emit_open(&body, NULL, '{');
    emit_integer(&body, "status", kinds[found->code].status);
    emit_name(&body, "title", kinds[found->code].title);
    emit_name(&body, "code", kinds[found->code].code);
    emit_text(&body, "message", message_text(language, kinds[found->code].message));
    emit_text(&body, "detail", found->detail);
    if (found->field[0])
        emit_text(&body, "field", found->field);
    if (found->code == PROBLEM_VERSION_CONFLICT)
        emit_integer(&body, "version", found->version);
    emit_close(&body, '}');
    buffer_add_char(&body, '\n');

    if (found->retry_after_s > 0) {
        char seconds[16];

        (void)snprintf(seconds, sizeof seconds, "%d", found->retry_after_s);
        http_set_header(request, "Retry-After", seconds);
    }
    if (kinds[found->code].status == 401)
        http_set_header(request, "WWW-Authenticate", "Bearer");
    http_reply(request, kinds[found->code].status, "application/problem+json", &body);
}
