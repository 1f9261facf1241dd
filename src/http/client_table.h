/*
 * A number for each client, in a fixed amount of memory, for any thread. A client that is not in
 * the table has 0. To make room, the table forgets a client with a small number: one who owes or
 * holds little. So no flood of new addresses frees a heavy user or shuts a newcomer out.
 */
#ifndef HTTP_CLIENT_TABLE_H
#define HTTP_CLIENT_TABLE_H

#include <stdint.h>

typedef struct client_table client_table;

/* NULL if memory or randomness is lacking. */
client_table *client_table_create(void);
void client_table_free(client_table *table);

/* The client's number, to be read and changed until client_table_unlock(). */
int64_t *client_table_lock(client_table *table, uint64_t client);
void client_table_unlock(client_table *table, uint64_t client);

#endif
