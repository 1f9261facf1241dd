#include "http/ledger.h"

#include "base/id.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    PAGE_BITS = 14,
    PAGES = 1 << PAGE_BITS,
    ENTRIES_OF_PAGE = 8,
    LOCKS = 64,
};

typedef struct entry {
    uint64_t client;
    int64_t number;
} entry;

struct ledger {
    uint64_t salts[2]; /* secret, so that nobody can pick addresses that share a victim's page */
    pthread_mutex_t locks[LOCKS];
    entry pages[PAGES][ENTRIES_OF_PAGE];
};

ledger *ledger_create(void)
{
    ledger *book = calloc(1, sizeof *book);

    if (!book || !random_fill(book->salts, sizeof book->salts)) {
        free(book);
        return NULL;
    }
    for (size_t i = 0; i < LOCKS; i++)
        book->locks[i] = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    return book;
}

void ledger_free(ledger *book)
{
    free(book);
}

static size_t page_of(const ledger *book, uint64_t client)
{
    uint64_t mixed = client * (book->salts[0] | 1);

    return (size_t)((mixed ^ mixed >> 32) * (book->salts[1] | 1) >> (64 - PAGE_BITS));
}

int64_t *ledger_lock(ledger *book, uint64_t client)
{
    size_t page = page_of(book, client);
    entry *entries = book->pages[page];
    entry *smallest = entries;

    pthread_mutex_lock(&book->locks[page % LOCKS]);
    for (entry *at = entries; at < entries + ENTRIES_OF_PAGE; at++) {
        if (at->client == client)
            return &at->number;
        if (at->number < smallest->number)
            smallest = at;
    }
    *smallest = (entry){.client = client};
    return &smallest->number;
}

void ledger_unlock(ledger *book, uint64_t client)
{
    pthread_mutex_unlock(&book->locks[page_of(book, client) % LOCKS]);
}
