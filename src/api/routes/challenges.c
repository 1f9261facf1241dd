/* Reading a challenge, and the list of an account's. */
#include "api/challenge_query.h"
#include "api/reply/emit.h"
#include "api/reply/render_challenge.h"
#include "api/routes/table.h"
#include "base/clock.h"

/* ---- GET /challenge ---- */

bool handle_challenge(exchange *ex, const arguments *given, problem *found)
{
    challenge_query *asked =
        challenge_query_new(ex, sizeof *asked, FIELD_CHALLENGE_ID, given, found);

    if (!asked)
        return false;
    asked->only_verified = arguments_number(given, FIELD_VERIFIED, false);
    asked->has_around = arguments_have(given, FIELD_AROUND);
    if (asked->has_around && !subject_read_around(&asked->around, given, found))
        return false;
    if (listing_charge(&asked->listing, 1))
        challenge_query_report(&asked->listing.query);
    return true;
}

/* ---- GET /challenges ---- */

static void add_challenges(buffer *out, sql *db, const buffer *page, int64_t now_ms)
{
    emit_open(out, "challenges", '[');
    for (size_t at = 0; at < page->size; at += sizeof(challenge)) {
        const challenge *each = (const challenge *)(void *)(page->data + at);

        emit_open(out, NULL, '{');
        render_challenge_members(out, each, now_ms);
        render_time(out, "now", now_ms);
        emit_integer(out, "total", standings_total(db, (standings){.of = each}));
        emit_close(out, '}');
    }
    emit_close(out, ']');
}

static void list(query *base, sql *db)
{
    listing *asked = (listing *)base;
    int64_t now_ms = clock_now_ms();
    buffer page = {0};
    int64_t total =
        challenges_list(db, &base->ex->caller->account.id, asked->limit, asked->offset, &page);

    if (!listing_open(asked, total)) {
        listing_close_with(asked, total, &challenges_form, &page, &now_ms);
        return;
    }
    add_challenges(&base->body, db, &page, now_ms);
    emit_close(&base->body, '}');
    buffer_free(&page);
}

bool handle_challenges(exchange *ex, const arguments *given, problem *found)
{
    listing *asked = listing_new(ex, sizeof *asked, given, found);

    if (asked)
        listing_read(asked, 2, list); /* its rows are twice the usual size */
    return asked != NULL;
}
