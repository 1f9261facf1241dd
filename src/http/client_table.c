#include "http/client_table.h"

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

struct client_table {
    uint64_t salts[2]; /* secret, so that nobody can pick addresses that share a victim's page */
    pthread_mutex_t locks[LOCKS];
    entry pages[PAGES][ENTRIES_OF_PAGE];
};

client_table *client_table_create(void)
{
    client_table *table = calloc(1, sizeof *table);

    if (!table || !random_fill(table->salts, sizeof table->salts)) {
        free(table);
        return NULL;
    }
    for (size_t i = 0; i < LOCKS; i++)
        table->locks[i] = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    return table;
}

void client_table_free(client_table *table)
{
    free(table);
}

static size_t page_of(const client_table *table, uint64_t client)
{
    uint64_t mixed = client * (table->salts[0] | 1);

    return (size_t)((mixed ^ mixed >> 32) * (table->salts[1] | 1) >> (64 - PAGE_BITS));
}

int64_t *client_table_lock(client_table *table, uint64_t client)
{
    size_t page = page_of(table, client);
    entry *entries = table->pages[page];
    entry *smallest = entries;

    pthread_mutex_lock(&table->locks[page % LOCKS]);
    for (entry *at = entries; at < entries + ENTRIES_OF_PAGE; at++) {
        if (at->client == client)
            return &at->number;
        if (at->number < smallest->number)
            smallest = at;
    }
    *smallest = (entry){.client = client};
    return &smallest->number;
}

void client_table_unlock(client_table *table, uint64_t client)
{
    pthread_mutex_unlock(&table->locks[page_of(table, client) % LOCKS]);
}
