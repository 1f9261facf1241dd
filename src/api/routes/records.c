/* GET /records: the best times. */
#include "tables/records.h"
#include "api/listing.h"
#include "api/routes/table.h"
#include "base/clock.h"

#include <inttypes.h>

typedef struct record_listing {
    listing listing;
    size_t first_difficulty, difficulty_count;
    bool no_guess;
    record_filter filter;
    player_spellings player;
} record_listing;

/* The widths go unused: as text, this list keeps the form that it was released with. */
static const sheet_column columns[] = {
    {"rank", 1},   {"difficulty", 1}, {"noGuess", 1},   {"player", 1},
    {"timeMs", 1}, {"score", 1},      {"hintsUsed", 1}, {"bbbv", 1},
    {"date", 1},   {"watchId", 1},    {"accountId", 1}, {NULL, 0},
};

static void write_row(sheet *cells, const void *entry, const void *context)
{
    const record *row = entry;

    (void)context;
    sheet_integer(cells, row->rank);
    sheet_text(cells, row->category.difficulty->name);
    sheet_bool(cells, row->category.no_guess);
    sheet_text(cells, row->player);
    sheet_integer(cells, row->time_ms);
    sheet_integer(cells, row->score);
    sheet_integer(cells, row->hints_used);
    sheet_integer(cells, row->bbbv);
    sheet_time(cells, row->date_ms);
    sheet_id(cells, &row->game);
    sheet_id(cells, row->is_owned ? &row->account : NULL);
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

static void list(query *base, sql *db)
{
    static const sheet_form form = {"records", columns, sizeof(record), write_row};
    record_listing *asked = (record_listing *)base;
    buffer page = {0};
    int64_t total = 0;

    for (size_t i = 0; i < asked->difficulty_count; i++) {
        category listed = {ms_difficulty_at(asked->first_difficulty + i), asked->no_guess};

        total += records_list(db, listed, &asked->filter, &page);
    }
    listing_open(&asked->listing, total);
    if (asked->listing.format == SHEET_TEXT)
        render_listing_text(&base->body, (const record *)(void *)page.data,
                            page.size / sizeof(record), total, asked->no_guess);
    else
        listing_close(&asked->listing, total, &form, &page);
    buffer_free(&page);
}

static size_t count_difficulties(void)
{
    size_t count = 0;

    while (ms_difficulty_at(count))
        count++;
    return count;
}

bool handle_records(exchange *ex, const arguments *given, problem *found)
{
    int first = arguments_number(given, FIELD_DIFFICULTY, 0);

    if (first == DIFFICULTY_CUSTOM)
        return problem_invalid(found, "difficulty", "Custom boards have no records.");

    record_listing *asked = listing_new(ex, sizeof *asked, given, found);
    if (!asked)
        return false;
    asked->first_difficulty = (size_t)first;
    asked->difficulty_count = arguments_have(given, FIELD_DIFFICULTY) ? 1 : count_difficulties();
    asked->no_guess = arguments_number(given, FIELD_NO_GUESS, false);
    asked->filter = (record_filter){
        .max_hints = arguments_number(given, FIELD_MAX_HINTS, -1),
        .limit = asked->listing.limit,
        .offset = asked->listing.offset,
    };
    arguments_spell_player(given, &asked->player);
    if (asked->player.sent[0])
        asked->filter.player = (player_names){asked->player.sent, asked->player.composed.text};
    listing_read(&asked->listing, (int)asked->difficulty_count, list);
    return true;
}
