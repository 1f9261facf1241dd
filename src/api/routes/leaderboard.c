/* /leaderboard: each account's best time in a period. */
#include "api/listing.h"
#include "api/reply/emit.h"
#include "api/routes/table.h"
#include "api/subject.h"
#include "base/clock.h"
#include "tables/leaderboards.h"

typedef struct board_listing {
    listing listing;
    leaderboard board;
    bool has_around;
    subject around;
} board_listing;

static const sheet_column columns[] = {
    {"rank", 7}, {"accountId", SHEET_ID}, {"name", SHEET_NAME},  {"verified", 5},  {"timeMs", 8},
    {"bbbv", 4}, {"date", SHEET_TIME},    {"watchId", SHEET_ID}, {"hasReplay", 5}, {NULL, 0},
};

static void write_row(sheet *cells, const void *row, const void *context)
{
    const leaderboard_entry *entry = row;

    (void)context;
    sheet_integer(cells, entry->rank);
    sheet_id(cells, &entry->account);
    sheet_text(cells, entry->name);
    sheet_bool(cells, entry->standing == STANDING_VERIFIED);
    sheet_integer(cells, entry->time_ms);
    sheet_integer(cells, entry->bbbv);
    sheet_time(cells, entry->date_ms);
    sheet_id(cells, &entry->game);
    sheet_bool(cells, entry->has_replay);
}

static const sheet_form form = {"entries", columns, sizeof(leaderboard_entry), write_row};

static const leaderboard_entry *find_ranked(sql *db, const leaderboard *board, const id *owner,
                                            leaderboard_entry *found)
{
    return leaderboard_find(db, board, owner, found) && leaderboard_rank(db, board, found) ? found
                                                                                           : NULL;
}

static void add_members(board_listing *asked, int64_t offset, const leaderboard_entry *own)
{
    const period *when = &asked->board.period;
    buffer *body = &asked->listing.query.body;

    emit_integer(body, "offset", offset);
    if (when->kind == PERIOD_ALL) {
        emit_null(body, "from");
        emit_null(body, "until");
    } else {
        render_time(body, "from", when->from_ms);
        render_time(body, "until", when->until_ms);
    }
    if (asked->listing.query.ex->caller)
        sheet_write_member(body, "you", &form, own, NULL);
}

static void list(query *base, sql *db)
{
    board_listing *asked = (board_listing *)base;
    const api_caller *caller = base->ex->caller;
    leaderboard_entry own_row;
    leaderboard_entry other_row;
    const leaderboard_entry *around = NULL;
    buffer page = {0};

    if (asked->has_around && !subject_find(&asked->around, base, db))
        return;

    const leaderboard_entry *own =
        caller ? find_ranked(db, &asked->board, &caller->account.id, &own_row) : NULL;
    if (asked->has_around)
        around = subject_is_caller(&asked->around, base->ex)
                     ? own
                     : find_ranked(db, &asked->board, &asked->around.id, &other_row);

    int64_t offset =
        around ? listing_offset_of(&asked->listing, around->rank) : asked->listing.offset;
    int64_t total = leaderboard_total(db, &asked->board);
    leaderboard_list(db, &asked->board, offset, asked->listing.limit, &page);
    if (listing_open(&asked->listing, total))
        add_members(asked, offset, own);
    listing_close(&asked->listing, total, &form, &page);
}

bool handle_leaderboard(exchange *ex, const arguments *given, problem *found)
{
    int difficulty = arguments_number(given, FIELD_DIFFICULTY, 0);
    int utc_offset = ex->service->options.utc_offset_minutes;
    int day = arguments_number(given, FIELD_DATE, (int)calendar_day(clock_now_ms(), utc_offset));

    if (difficulty == DIFFICULTY_CUSTOM)
        return problem_invalid(found, "difficulty", "Custom boards have no leaderboard.");

    board_listing *asked = listing_new(ex, sizeof *asked, given, found);
    if (!asked)
        return false;
    asked->has_around = arguments_have(given, FIELD_AROUND);
    if (asked->has_around && !subject_read_around(&asked->around, given, found))
        return false;
    asked->board = (leaderboard){
        .category = {ms_difficulty_at((size_t)difficulty),
                     arguments_number(given, FIELD_NO_GUESS, false)},
        .period =
            calendar_period(arguments_number(given, FIELD_PERIOD, PERIOD_ALL), day, utc_offset),
        .is_for_bots = arguments_number(given, FIELD_BOTS, false),
        .only_verified = arguments_number(given, FIELD_VERIFIED, false),
    };
    listing_read(&asked->listing, 1, list);
    return true;
}
