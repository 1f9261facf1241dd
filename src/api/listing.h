/* What the routes that reply with a list share: its page, its format and its frame. */
#ifndef API_LISTING_H
#define API_LISTING_H

#include "api/query.h"
#include "api/reply/sheet.h"

#define LIST_FIELDS (WITH(LIMIT) | WITH(OFFSET) | WITH(LIST_FORMAT))

/* A route puts this first in a struct of its own, as it would a query. */
typedef struct listing {
    query query;
    sheet_format format;
    int limit, offset;
} listing;

/* As query_new(), having read LIST_FIELDS. */
void *listing_new(exchange *ex, size_t size, const arguments *given, problem *found);

/* The offset of the page that holds a rank. */
int64_t listing_offset_of(const listing *wanted, int64_t rank);

/* Charges the client for so many pages. If it returns false, it has refused the exchange. */
bool listing_charge(listing *wanted, int pages);

/* Runs `work`, which writes the body, and replies. It may list `pages` of them. */
void listing_read(listing *wanted, int pages, query_work *work);

/* Begins the body. If it returns true that is JSON, and the caller may add members. */
bool listing_open(listing *wanted, int64_t total);

/* Ends the body with an array of rows, which it frees. */
void listing_close(listing *wanted, int64_t total, const sheet_form *form, buffer *rows);

/* The same, where the rows' context is not the listing. */
void listing_close_with(listing *wanted, int64_t total, const sheet_form *form, buffer *rows,
                        const void *context);

#endif
