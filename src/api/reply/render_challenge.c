#include "api/reply/render_challenge.h"

#include "api/reply/emit.h"
#include "api/reply/names.h"
#include "api/reply/render.h"
#include "base/challenge_id.h"
#include "base/clock.h"

static const char *const phase_names[] = {
    [PHASE_WAITING] = "waiting", [PHASE_OPEN] = "open", [PHASE_CLOSED] = "closed"};

/* 0 while it is unknown. */
static int64_t closes_ms(const challenge *shown, challenge_phase phase)
{
    return phase == PHASE_WAITING && shown->opens_ms == 0 ? 0 : shown->closes_ms;
}

static void add_time_if_known(buffer *out, const char *key, int64_t time_ms, bool is_known)
{
    if (is_known)
        render_time(out, key, time_ms);
    else
        emit_null(out, key);
}

void render_challenge_id(buffer *out, const char *key, const id *challenge_id)
{
    char text[ID_TEXT_LENGTH + 1];

    if (challenge_id)
        challenge_id_format(challenge_id, text);
    emit_text(out, key, challenge_id ? text : NULL);
}

static void add_host(buffer *out, const challenge *shown)
{
    if (!shown->has_host) {
        emit_null(out, "host");
        return;
    }
    emit_open(out, "host", '{');
    render_id(out, "accountId", &shown->host);
    emit_text(out, "name", shown->host_name[0] ? shown->host_name : NULL);
    emit_close(out, '}');
}

void render_challenge_members(buffer *out, const challenge *shown, int64_t now_ms)
{
    challenge_phase phase = challenge_phase_at(shown, now_ms);

    render_challenge_id(out, "challengeId", &shown->id);
    emit_text(out, "title", shown->title[0] ? shown->title : NULL);
    add_host(out, shown);
    emit_name(out, "difficulty", difficulty_name(shown->category.difficulty));
    emit_integer(out, "rows", shown->size.rows);
    emit_integer(out, "cols", shown->size.cols);
    emit_integer(out, "mines", shown->size.mines);
    emit_bool(out, "noGuess", shown->category.no_guess);
    emit_integer(out, "boards", shown->boards);
    emit_name(out, "deal", deal_names[shown->deals_own]);
    emit_bool(out, "race", shown->is_race);
    emit_integer(out, "seconds", shown->seconds);
    emit_name(out, "status", phase_names[phase]);
    add_time_if_known(out, "opensAt", shown->opens_ms, !shown->is_race || shown->opens_ms > 0);
    add_time_if_known(out, "closesAt", shown->closes_ms, closes_ms(shown, phase) != 0);
    render_challenge_id(out, "next", shown->has_rematch ? &shown->rematch : NULL);
}

static void add_time_word(buffer *out, const char *key, int64_t time_ms)
{
    char text[CLOCK_TEXT_SIZE];

    if (time_ms == 0)
        return;
    clock_format(time_ms, text);
    buffer_add_format(out, "  %s %s", key, text);
}

void render_challenge_text(buffer *out, const challenge *shown, int64_t now_ms)
{
    challenge_phase phase = challenge_phase_at(shown, now_ms);
    char challenge_id[ID_TEXT_LENGTH + 1];

    challenge_id_format(&shown->id, challenge_id);
    buffer_add_format(out, "challengeId %s\n", challenge_id);
    if (shown->title[0])
        buffer_add_format(out, "title %s\n", shown->title);
    buffer_add_format(out, "status %s", phase_names[phase]);
    add_time_word(out, "opensAt", shown->opens_ms);
    add_time_word(out, "closesAt", closes_ms(shown, phase));
    buffer_add_text(out, "\n\n");
}

/* ---- A list of challenges ---- */

static const sheet_column challenge_columns[] = {
    {"challengeId", SHEET_ID},
    {"title", SHEET_NAME},
    {"host", SHEET_NAME},
    {"difficulty", 10},
    {"rows", 3},
    {"cols", 3},
    {"mines", 5},
    {"noGuess", 5},
    {"boards", 3},
    {"deal", 4},
    {"race", 5},
    {"seconds", 7},
    {"status", 7},
    {"opensAt", SHEET_TIME},
    {"closesAt", SHEET_TIME},
    {"next", SHEET_ID},
    {NULL, 0},
};

static void write_time_if_known(sheet *cells, int64_t time_ms)
{
    if (time_ms != 0)
        sheet_time(cells, time_ms);
    else
        sheet_null(cells);
}

static void write_challenge(sheet *cells, const void *row, const void *context)
{
    const challenge *shown = row;
    challenge_phase phase = challenge_phase_at(shown, *(const int64_t *)context);

    sheet_challenge_id(cells, &shown->id);
    sheet_text(cells, shown->title);
    sheet_text(cells, shown->host_name);
    sheet_text(cells, difficulty_name(shown->category.difficulty));
    sheet_integer(cells, shown->size.rows);
    sheet_integer(cells, shown->size.cols);
    sheet_integer(cells, shown->size.mines);
    sheet_bool(cells, shown->category.no_guess);
    sheet_integer(cells, shown->boards);
    sheet_text(cells, deal_names[shown->deals_own]);
    sheet_bool(cells, shown->is_race);
    sheet_integer(cells, shown->seconds);
    sheet_text(cells, phase_names[phase]);
    write_time_if_known(cells, shown->opens_ms);
    write_time_if_known(cells, closes_ms(shown, phase));
    sheet_id(cells, shown->has_rematch ? &shown->rematch : NULL);
}

const sheet_form challenges_form = {"challenges", challenge_columns, sizeof(challenge),
                                    write_challenge};

/* ---- Standings ---- */

static const sheet_column standings_columns[] = {
    {"rank", 7},          {"accountId", SHEET_ID},
    {"name", SHEET_NAME}, {"bot", 5},
    {"verified", 5},      {"status", 8},
    {"played", 3},        {"won", 3},
    {"progress", 3},      {"timeMs", 8},
    {"progressSum", 5},   {"watchId", SHEET_ID},
    {"hasReplay", 5},     {NULL, 0},
};

static const char *status_of(const entry *row, const standings_context *setting)
{
    if (setting->phase == PHASE_CLOSED || row->played == setting->of->boards)
        return "finished";
    return row->begun > 0 ? "playing" : "waiting";
}

static void write_entry(sheet *cells, const void *shown, const void *context)
{
    const standings_context *setting = context;
    const entry *row = shown;

    sheet_integer(cells, row->rank);
    sheet_id(cells, &row->account);
    sheet_text(cells, row->name);
    sheet_bool(cells, row->is_bot);
    sheet_bool(cells, row->standing == STANDING_VERIFIED);
    sheet_text(cells, status_of(row, setting));
    sheet_integer(cells, row->played);
    sheet_integer(cells, row->won);
    sheet_integer(cells, row->progress);
    if (row->played > 0)
        sheet_integer(cells, row->time_ms);
    else
        sheet_null(cells);
    sheet_integer(cells, row->progress_sum);
    if (setting->phase != PHASE_CLOSED) {
        sheet_skip(cells, 2);
        return;
    }
    sheet_id(cells, row->begun > 0 ? &row->game : NULL);
    sheet_bool(cells, row->has_replay);
}

const sheet_form standings_form = {"standings", standings_columns, sizeof(entry), write_entry};
