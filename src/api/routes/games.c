/* GET /games: an account's history. */
#include "api/challenge_query.h"
#include "api/reply/names.h"
#include "api/routes/table.h"
#include "api/subject.h"
#include "base/clock.h"
#include "tables/plays.h"

typedef struct history_listing {
    challenge_query about; /* the challenge is optional */
    subject subject;
    play_filter filter;
    const token *token; /* of the account's holder, or NULL for anyone else */
} history_listing;

static const sheet_column columns[] = {
    {"watchId", SHEET_ID}, {"gameId", SHEET_JSON_ONLY},
    {"difficulty", 10},    {"rows", 3},
    {"cols", 3},           {"mines", 5},
    {"noGuess", 5},        {"ranked", 5},
    {"status", 7},         {"startedAt", SHEET_TIME},
    {"timeMs", 8},         {"progress", 3},
    {"bbbv", 4},           {"hintsUsed", 1},
    {"hasReplay", 5},      {"challengeId", SHEET_ID},
    {"boardNumber", 3},    {NULL, 0},
};

/* A game begun under another token gives another id, which is no game's. */
static void write_game_id(sheet *cells, const play *row, const token *secret)
{
    id game_id = token_game_id(secret, &row->salt);
    id watch_id = id_public(&game_id);

    sheet_id(cells, id_equal(&watch_id, &row->game) ? &game_id : NULL);
}

static void write_result(sheet *cells, const play *row, int64_t now_ms)
{
    bool is_sealed = sight_is_sealed(&row->attempt, (viewpoint){now_ms, row->closed_early_ms});

    sheet_integer(cells, row->time_ms);
    sheet_integer(cells, row->progress);
    if (is_sealed && row->status == MS_LOST)
        sheet_skip(cells, 1);
    else
        sheet_integer(cells, row->bbbv);
    sheet_integer(cells, row->hints_used);
    sheet_bool(cells, row->has_replay && !is_sealed);
}

static void write_row(sheet *cells, const void *listed, const void *context)
{
    const history_listing *asked = context;
    const play *row = listed;

    sheet_id(cells, &row->game);
    if (asked->token && asked->about.listing.format == SHEET_JSON)
        write_game_id(cells, row, asked->token);
    else
        sheet_skip(cells, 1);
    sheet_text(cells, difficulty_name(row->category.difficulty));
    sheet_integer(cells, row->size.rows);
    sheet_integer(cells, row->size.cols);
    sheet_integer(cells, row->size.mines);
    sheet_bool(cells, row->category.no_guess);
    sheet_bool(cells, row->was_ranked);
    sheet_text(cells, status_names[row->status]);
    sheet_time(cells, row->started_ms);
    if (row->status < MS_WON)
        sheet_skip(cells, 5);
    else
        write_result(cells, row, asked->filter.now_ms);
    if (row->attempt.exists) {
        sheet_challenge_id(cells, &row->attempt.challenge);
        sheet_integer(cells, row->attempt.board);
    } else {
        sheet_skip(cells, 2);
    }
}

/* Writes the body, unless there are attempts that a close has ended and that must be read first. */
static void list(query *base, sql *db)
{
    static const sheet_form form = {"games", columns, sizeof(play), write_row};
    history_listing *asked = (history_listing *)base;
    attempt_survey *overdue = &asked->about.survey;
    buffer page = {0};

    attempt_survey_clear(overdue);
    if (!subject_find(&asked->subject, base, db))
        return;
    if (!asked->about.has_settled &&
        plays_list_overdue_of(db, &asked->subject.id, asked->filter.now_ms, &overdue->games) > 0)
        return;

    int64_t total = plays_list(db, &asked->filter, &page);
    listing_open(&asked->about.listing, total);
    listing_close(&asked->about.listing, total, &form, &page);
}

static void list_settled(query *base)
{
    ((challenge_query *)base)->has_settled = true;
    query_read(base, list, query_reply);
}

static void after_list(query *base)
{
    challenge_query *asked = (challenge_query *)base;

    if (asked->survey.games.size > 0)
        challenge_query_survey(asked, list_settled);
    else
        query_reply(base);
}

static const char *difficulty_filter(const arguments *given)
{
    int difficulty = arguments_number(given, FIELD_DIFFICULTY, 0);

    if (!arguments_have(given, FIELD_DIFFICULTY))
        return NULL;
    return difficulty == DIFFICULTY_CUSTOM ? "" : ms_difficulty_at((size_t)difficulty)->name;
}

bool handle_games(exchange *ex, const arguments *given, problem *found)
{
    bool has_challenge = arguments_have(given, FIELD_CHALLENGE_ID);
    history_listing *asked = challenge_query_new(
        ex, sizeof *asked, has_challenge ? FIELD_CHALLENGE_ID : FIELD_COUNT, given, found);

    if (!asked || !subject_read(&asked->subject, ex, WITH(ACCOUNT_ID), given, found))
        return false;
    if (!arguments_have(given, FIELD_ACCOUNT_ID))
        asked->token = &ex->caller->token;
    asked->filter = (play_filter){
        .account = asked->subject.id,
        .only_ended = !asked->token,
        .now_ms = clock_now_ms(),
        .challenge = has_challenge ? &asked->about.id : NULL,
        .status = arguments_number(given, FIELD_STATUS, -1),
        .difficulty = difficulty_filter(given),
        .no_guess = arguments_number(given, FIELD_NO_GUESS, -1),
        .limit = asked->about.listing.limit,
        .offset = asked->about.listing.offset,
    };
    if (listing_charge(&asked->about.listing, 1))
        query_read(ex->query, list, after_list);
    return true;
}
