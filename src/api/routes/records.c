/* /records: listing best times, and removing them. */
#include "api/reply/emit.h"
#include "api/routes/table.h"
#include "base/clock.h"
#include "base/container.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    DEFAULT_LIMIT = 10,
    /* Finding a place in a list, or a name in it, walks the list. */
    SEARCH_CHARGE = 4,
};

/* A request to the store, with what it points to. */
typedef struct inquiry {
    exchange *ex;
    union {
        store_request request;
        store_listing listing;
        store_removal removal;
    };
    void (*reply)(struct inquiry *answered);
    char player[PLAYER_SIZE];
    const char *difficulties[];
} inquiry;

static void after_store(void *context)
{
    inquiry *answered = context;

    if (answered->request.result == STORE_UNAVAILABLE)
        exchange_refuse_outcome(answered->ex, OUTCOME_UNAVAILABLE);
    else
        answered->reply(answered);
    free(answered);
}

static void on_answer(store_request *request)
{
    inquiry *answered = CONTAINER_OF(request, inquiry, request);

    http_resume(answered->ex->request, after_store, answered);
}

static inquiry *inquiry_new(exchange *ex, size_t difficulties, void (*reply)(inquiry *))
{
    inquiry *asked = calloc(1, sizeof *asked + difficulties * sizeof asked->difficulties[0]);

    if (asked) {
        asked->ex = ex;
        asked->reply = reply;
        asked->request.done = on_answer;
    }
    return asked;
}

/* ---- Listing ---- */

static void render_listing(buffer *out, const store_listing *listing)
{
    emit_open(out, NULL, '{');
    emit_integer(out, "total", listing->total);
    emit_open(out, "records", '[');
    for (size_t i = 0; i < listing->count; i++) {
        const store_record *record = &listing->records[i];
        char date[CLOCK_TEXT_SIZE];

        clock_format(record->date_ms, date);
        emit_open(out, NULL, '{');
        emit_integer(out, "rank", record->rank);
        emit_text(out, "difficulty", record->difficulty);
        emit_bool(out, "noGuess", record->no_guess);
        render_player(out, record->player);
        emit_integer(out, "timeMs", record->time_ms);
        emit_integer(out, "score", record->score);
        emit_integer(out, "hintsUsed", record->hints_used);
        emit_integer(out, "bbbv", record->bbbv);
        emit_name(out, "date", date);
        render_id(out, "watchId", &record->game);
        emit_close(out, '}');
    }
    emit_close(out, ']');
    emit_close(out, '}');
}

/* The name comes last, because its width on a terminal cannot be known. */
static void render_listing_text(buffer *out, const store_listing *listing)
{
    buffer_add_format(out, "%-10s %5s %10s %6s %5s %5s  %-10s  %-36s  %s\n", "difficulty", "rank",
                      "time", "score", "hints", "bbbv", "date", "watchId", "player");
    for (size_t i = 0; i < listing->count; i++) {
        const store_record *record = &listing->records[i];
        char date[CLOCK_TEXT_SIZE];
        char watch_id[ID_TEXT_LENGTH + 1];

        clock_format(record->date_ms, date);
        id_format(&record->game, watch_id);
        buffer_add_format(out, "%-10s %5d %8.3f s %6d %5d %5d  %.10s  %s  %s\n", record->difficulty,
                          record->rank, (double)record->time_ms / 1000, record->score,
                          record->hints_used, record->bbbv, date, watch_id,
                          record->player[0] ? record->player : "-");
    }
    buffer_add_format(out, "\ntotal %" PRId64 "%s\n", listing->total,
                      listing->no_guess ? " (noGuess)" : "");
}

static void reply_with_listing(inquiry *answered)
{
    buffer body = {0};

    if (answered->ex->wants_text) {
        render_listing_text(&body, &answered->listing);
        exchange_reply(answered->ex, TEXT_TYPE, &body);
    } else {
        render_listing(&body, &answered->listing);
        exchange_reply_json(answered->ex, &body);
    }
    free(answered->listing.records);
}

bool handle_records(exchange *ex, const arguments *given, problem *found)
{
    int first = arguments_number(given, FIELD_DIFFICULTY, 0);
    size_t count = 1;

    if (first == DIFFICULTY_CUSTOM)
        return problem_invalid(found, "difficulty", "Custom boards have no records.");
    while (!arguments_have(given, FIELD_DIFFICULTY) && ms_difficulty_at(count))
        count++;

    inquiry *asked = inquiry_new(ex, count, reply_with_listing);
    if (!asked)
        return problem_out_of_memory(found);
    for (size_t i = 0; i < count; i++)
        asked->difficulties[i] = ms_difficulty_at((size_t)first + i)->name;
    arguments_copy_player(given, asked->player);

    store_listing *listing = &asked->listing;
    listing->difficulties = asked->difficulties;
    listing->difficulty_count = count;
    listing->no_guess = arguments_number(given, FIELD_NO_GUESS, false);
    listing->player = asked->player[0] ? asked->player : NULL;
    listing->max_hints = arguments_number(given, FIELD_MAX_HINTS, -1);
    listing->limit = arguments_number(given, FIELD_LIMIT, DEFAULT_LIMIT);
    listing->offset = arguments_number(given, FIELD_OFFSET, 0);
    http_charge_afterwards(ex->request, SEARCH_CHARGE * (int)count);
    sessions_list_records(ex->service->games, listing);
    return true;
}

/* ---- Removing ---- */

static void reply_to_removal(inquiry *answered)
{
    exchange_reply_nothing(answered->ex);
}

static void remove_records(exchange *ex)
{
    inquiry *asked = inquiry_new(ex, 0, reply_to_removal);
    const char *player = ex->call.change.player;

    if (!asked) {
        exchange_refuse_error(ex, MS_ERR_MEMORY);
        return;
    }
    asked->removal.player = player[0] ? player : NULL;
    asked->removal.game = ex->audience.watch_id;
    sessions_remove_records(ex->service->games, &asked->removal);
}

bool handle_remove_records(exchange *ex, const arguments *given, problem *found)
{
    if (!arguments_require_one(given, FIELD_WATCH_ID, FIELD_PLAYER, found))
        return false;

    if (arguments_have(given, FIELD_WATCH_ID)) {
        if (!exchange_identify(ex, given, found))
            return false;
        /* Reading the game first tells the operator of a mistyped id. */
        exchange_submit(ex, remove_records);
        return true;
    }
    arguments_copy_player(given, ex->call.change.player);
    if (!ex->call.change.player[0])
        return problem_invalid(found, "player", "player is blank. Give a name, or a watchId.");
    remove_records(ex);
    return true;
}
