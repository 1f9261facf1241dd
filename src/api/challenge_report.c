/*
 * The reply that has a challenge's standings. A race's rows are all read, and ordered by how its
 * games stand now. Any other's are read a page at a time, in the order that the table keeps.
 */
#include "api/challenge_query.h"

#include "api/reply/emit.h"
#include "api/reply/render_challenge.h"
#include "base/clock.h"
#include "session/races.h"

enum {
    /* Upkeep sees to the rest of the attempts that a close has ended, within moments. */
    MOST_SETTLED = 1000,
    MOST_DEALS = 3, /* of a daily that is deleted each time */
};

typedef struct page {
    int64_t total, offset;
    buffer rows;
    const entry *own; /* or NULL */
} page;

static void write_body(challenge_query *asked, page *shown, int64_t now_ms)
{
    buffer *body = &asked->listing.query.body;
    standings_context setting = {&asked->challenge, challenge_phase_at(&asked->challenge, now_ms)};

    if (listing_open(&asked->listing, shown->total)) {
        render_challenge_members(body, &asked->challenge, now_ms);
        render_time(body, "now", now_ms);
        emit_integer(body, "offset", shown->offset);
        if (asked->listing.query.ex->caller)
            sheet_write_member(body, "you", &standings_form, shown->own, &setting);
    } else if (asked->listing.format == SHEET_TEXT) {
        render_challenge_text(body, &asked->challenge, now_ms);
    }
    body->failed |= shown->rows.failed;
    listing_close_with(&asked->listing, shown->total, &standings_form, &shown->rows, &setting);
}

static int64_t offset_of_page(const challenge_query *asked, const entry *around)
{
    return around ? listing_offset_of(&asked->listing, around->rank) : asked->listing.offset;
}

/* ---- Races ---- */

static const entry *find_row(const buffer *rows, const id *entrant)
{
    for (size_t at = 0; at < rows->size; at += sizeof(entry)) {
        const entry *row = (const entry *)(void *)(rows->data + at);

        if (id_equal(&row->account, entrant))
            return row;
    }
    return NULL;
}

static void reply_about_race(query *base)
{
    challenge_query *asked = (challenge_query *)base;
    const api_caller *caller = base->ex->caller;
    buffer *all = &asked->race_rows;
    entry *rows = (entry *)(void *)all->data;
    page shown = {.total = (int64_t)(all->size / sizeof(entry))};

    for (int64_t i = 0; i < shown.total; i++) {
        if (entry_is_in_play(&rows[i]))
            races_show_progress(&rows[i], attempt_survey_find(&asked->survey, &rows[i].game));
    }
    standings_reorder(all);
    shown.own = caller ? find_row(all, &caller->account.id) : NULL;
    shown.offset =
        offset_of_page(asked, asked->has_around ? find_row(all, &asked->around.id) : NULL);
    for (int64_t i = shown.offset; i < shown.total && i < shown.offset + asked->listing.limit; i++)
        buffer_add(&shown.rows, &rows[i], sizeof(entry));
    write_body(asked, &shown, asked->read_ms);
    query_reply(base);
}

/* ---- Any other ---- */

static const entry *find_shown(sql *db, standings list, const id *entrant, entry *found)
{
    return standings_find(db, &list.of->id, entrant, found) && standings_rank(db, list, found)
               ? found
               : NULL;
}

static void write_page(challenge_query *asked, sql *db, standings list)
{
    const exchange *ex = asked->listing.query.ex;
    entry own;
    entry other;
    const entry *around = NULL;
    page shown = {
        .total = standings_total(db, list),
        .own = ex->caller ? find_shown(db, list, &ex->caller->account.id, &own) : NULL,
    };

    if (asked->has_around)
        around = subject_is_caller(&asked->around, ex)
                     ? shown.own
                     : find_shown(db, list, &asked->around.id, &other);
    shown.offset = offset_of_page(asked, around);
    standings_list(db, list, shown.offset, asked->listing.limit, &shown.rows);
    write_body(asked, &shown, asked->read_ms);
}

/* ---- The steps ---- */

static bool is_closed(const challenge_query *asked)
{
    return challenge_phase_at(&asked->challenge, asked->read_ms) == PHASE_CLOSED;
}

/* Writes the body, unless the games have to be read first. */
static void look(query *base, sql *db)
{
    challenge_query *asked = (challenge_query *)base;
    standings list = {&asked->challenge, asked->only_verified};

    attempt_survey_clear(&asked->survey);
    buffer_free(&asked->race_rows);
    asked->read_ms = clock_now_ms();
    if (!challenge_query_find(asked, db) || asked->presence == CHALLENGE_UNDEALT ||
        (asked->has_around && !subject_find(&asked->around, base, db)))
        return;
    if (asked->presence == CHALLENGE_ABSENT) {
        write_body(asked, &(page){.offset = asked->listing.offset}, asked->read_ms);
        return;
    }

    if (is_closed(asked) ? !asked->has_settled : asked->challenge.is_race)
        standings_list_attempts(db, &asked->id, MOST_SETTLED, &asked->survey.games);
    if (asked->survey.games.size == 0)
        write_page(asked, db, list);
    else if (!is_closed(asked))
        standings_list(db, list, 0, RACE_MOST_ENTRANTS, &asked->race_rows);
}

static void after_look(query *base)
{
    challenge_query *asked = (challenge_query *)base;

    if (asked->presence == CHALLENGE_UNDEALT && asked->deals++ == MOST_DEALS) {
        exchange_refuse_outcome(base->ex, OUTCOME_BUSY);
    } else if (asked->presence == CHALLENGE_UNDEALT) {
        challenge_query_deal(asked, 1, challenge_query_report);
    } else if (asked->survey.games.size == 0) {
        query_reply(base);
    } else if (is_closed(asked)) {
        asked->has_settled = true;
        asked->survey.closed = &asked->id;
        challenge_query_survey(asked, challenge_query_report);
    } else {
        challenge_query_survey(asked, reply_about_race);
    }
}

void challenge_query_report(query *base)
{
    query_read(base, look, after_look);
}
