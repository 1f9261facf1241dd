/* /records: listing best times, and removing them. */
#include "tables/records.h"
#include "api/query.h"
#include "api/reply/emit.h"
#include "api/routes/table.h"
#include "base/clock.h"

#include <inttypes.h>

enum {
    DEFAULT_LIMIT = 10,
    LIST_CHARGE = 4,
};

/* ---- Listing ---- */

typedef struct listing {
    query base;
    size_t first_difficulty, difficulty_count;
    bool no_guess;
    record_filter filter;
    char player[PLAYER_SIZE];
} listing;

static void render_listing(buffer *out, const record *rows, size_t count, int64_t total)
{
    emit_open(out, NULL, '{');
    emit_integer(out, "total", total);
    emit_open(out, "records", '[');
    for (const record *row = rows; count > 0; row++, count--) {
        char date[CLOCK_TEXT_SIZE];

        clock_format(row->date_ms, date);
        emit_open(out, NULL, '{');
        emit_integer(out, "rank", row->rank);
        emit_text(out, "difficulty", row->category.difficulty->name);
        emit_bool(out, "noGuess", row->category.no_guess);
        render_player(out, row->player);
        emit_integer(out, "timeMs", row->time_ms);
        emit_integer(out, "score", row->score);
        emit_integer(out, "hintsUsed", row->hints_used);
        emit_integer(out, "bbbv", row->bbbv);
        emit_name(out, "date", date);
        render_id(out, "watchId", &row->game);
        emit_close(out, '}');
    }
    emit_close(out, ']');
    emit_close(out, '}');
}

/* The name comes last, because its width on a terminal cannot be known. */
static void render_listing_text(buffer *out, const record *rows, size_t count, int64_t total,
                                bool no_guess)
{
    buffer_add_format(out, "%-10s %5s %10s %6s %5s %5s  %-10s  %-36s  %s\n", "difficulty", "rank",
                      "time", "score", "hints", "bbbv", "date", "watchId", "player");
    for (const record *row = rows; count > 0; row++, count--) {
        char date[CLOCK_TEXT_SIZE];
        char watch_id[ID_TEXT_LENGTH + 1];

        clock_format(row->date_ms, date);
        id_format(&row->game, watch_id);
        buffer_add_format(out, "%-10s %5d %8.3f s %6d %5d %5d  %.10s  %s  %s\n",
                          row->category.difficulty->name, row->rank, (double)row->time_ms / 1000,
                          row->score, row->hints_used, row->bbbv, date, watch_id,
                          row->player[0] ? row->player : "-");
    }
    buffer_add_format(out, "\ntotal %" PRId64 "%s\n", total, no_guess ? " (noGuess)" : "");
}

static void list(query *asked, sql *db)
{
    const listing *wanted = (listing *)asked;
    buffer page = {0};
    int64_t total = 0;

    for (size_t i = 0; i < wanted->difficulty_count; i++) {
        category listed = {ms_difficulty_at(wanted->first_difficulty + i), wanted->no_guess};

        total += records_list(db, listed, &wanted->filter, &page);
    }

    const record *rows = (const record *)(void *)page.data;
    if (asked->ex->wants_text) {
        asked->content_type = TEXT_TYPE;
        render_listing_text(&asked->body, rows, page.size / sizeof *rows, total, wanted->no_guess);
    } else {
        render_listing(&asked->body, rows, page.size / sizeof *rows, total);
    }
    buffer_free(&page);
}

bool handle_records(exchange *ex, const arguments *given, problem *found)
{
    int first = arguments_number(given, FIELD_DIFFICULTY, 0);

    if (first == DIFFICULTY_CUSTOM)
        return problem_invalid(found, "difficulty", "Custom boards have no records.");

    listing *wanted = query_new(ex, sizeof *wanted, found);
    if (!wanted)
        return false;
    wanted->first_difficulty = (size_t)first;
    wanted->difficulty_count = 1;
    while (!arguments_have(given, FIELD_DIFFICULTY) && ms_difficulty_at(wanted->difficulty_count))
        wanted->difficulty_count++;
    wanted->no_guess = arguments_number(given, FIELD_NO_GUESS, false);
    arguments_copy_player(given, wanted->player);
    wanted->filter = (record_filter){
        .player = wanted->player[0] ? wanted->player : NULL,
        .max_hints = arguments_number(given, FIELD_MAX_HINTS, -1),
        .limit = arguments_number(given, FIELD_LIMIT, DEFAULT_LIMIT),
        .offset = arguments_number(given, FIELD_OFFSET, 0),
    };
    http_charge_afterwards(ex->request, LIST_CHARGE * (int)wanted->difficulty_count);
    query_read(&wanted->base, list, query_reply);
    return true;
}

/* ---- Removing ---- */

typedef struct removal {
    query base;
    char player[PLAYER_SIZE]; /* or else empty, for the exchange's game */
} removal;

static void remove_records(query *asked, sql *db)
{
    const removal *wanted = (removal *)asked;

    if (wanted->player[0])
        records_remove_player(db, wanted->player);
    else
        records_remove_game(db, &asked->ex->audience.watch_id);
}

static void begin_removal(exchange *ex)
{
    query_write(ex->query, remove_records, query_reply);
}

bool handle_remove_records(exchange *ex, const arguments *given, problem *found)
{
    removal *wanted = query_new(ex, sizeof *wanted, found);

    if (!wanted || !arguments_require_one(given, FIELD_WATCH_ID, FIELD_PLAYER, found))
        return false;

    if (arguments_have(given, FIELD_WATCH_ID)) {
        if (!exchange_identify(ex, given, found))
            return false;
        /* Reading the game first tells the operator of a mistyped id. */
        exchange_submit(ex, begin_removal);
        return true;
    }
    arguments_copy_player(given, wanted->player);
    if (!wanted->player[0])
        return problem_invalid(found, "player", "player is blank. Give a name, or a watchId.");
    begin_removal(ex);
    return true;
}
