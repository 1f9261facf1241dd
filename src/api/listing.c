#include "api/listing.h"

#include "api/reply/emit.h"

#include <inttypes.h>

enum {
    DEFAULT_LIMIT = 10,
    PAGE_LIMIT = 100, /* but for CSV, whose limit is the field's own */
    PAGE_CHARGE = 4,
    ROW_BYTES = 512, /* in memory, and then in the reply */
};

void *listing_new(exchange *ex, size_t size, const arguments *given, problem *found)
{
    listing *wanted = query_new(ex, size, found);

    if (!wanted)
        return NULL;
    wanted->format =
        arguments_number(given, FIELD_LIST_FORMAT, ex->wants_text ? SHEET_TEXT : SHEET_JSON);
    wanted->limit = arguments_number(given, FIELD_LIMIT, DEFAULT_LIMIT);
    wanted->offset = arguments_number(given, FIELD_OFFSET, 0);
    if (wanted->limit <= PAGE_LIMIT || wanted->format == SHEET_CSV)
        return wanted;
    problem_invalid(found, "limit",
                    "limit must be a whole number from 1 to %d. With format=csv it may be more.",
                    PAGE_LIMIT);
    return NULL;
}

int64_t listing_offset_of(const listing *wanted, int64_t rank)
{
    return (rank - 1) / wanted->limit * wanted->limit;
}

bool listing_charge(listing *wanted, int pages)
{
    exchange *ex = wanted->query.ex;

    http_charge_afterwards(ex->request, PAGE_CHARGE * pages);
    if (wanted->limit <= PAGE_LIMIT ||
        http_reserve(ex->request, (size_t)wanted->limit * (size_t)pages * ROW_BYTES))
        return true;
    exchange_free(ex);
    return false;
}

void listing_read(listing *wanted, int pages, query_work *work)
{
    if (listing_charge(wanted, pages))
        query_read(&wanted->query, work, query_reply);
}

bool listing_open(listing *wanted, int64_t total)
{
    static const char *const types[] = {
        [SHEET_TEXT] = TEXT_TYPE,
        [SHEET_CSV] = "text/csv; charset=utf-8; header=present",
    };

    wanted->query.content_type = types[wanted->format];
    if (wanted->format != SHEET_JSON)
        return false;
    emit_open(&wanted->query.body, NULL, '{');
    emit_integer(&wanted->query.body, "total", total);
    return true;
}

void listing_close(listing *wanted, int64_t total, const sheet_form *form, buffer *rows)
{
    listing_close_with(wanted, total, form, rows, wanted);
}

void listing_close_with(listing *wanted, int64_t total, const sheet_form *form, buffer *rows,
                        const void *context)
{
    buffer *body = &wanted->query.body;

    sheet_write(body, wanted->format, form, rows, context);
    if (wanted->format == SHEET_JSON)
        emit_close(body, '}');
    else if (wanted->format == SHEET_TEXT)
        buffer_add_format(body, "\ntotal %" PRId64 "\n", total);
    buffer_free(rows);
}
