/*
 * A number for each client, in a fixed amount of memory, for any thread. A client that is not in
 * the ledger has 0. To make room, the ledger forgets a client with a small number: one who owes or
 * holds little. So no flood of new addresses frees a heavy user or shuts a newcomer out.
 */
#ifndef HTTP_LEDGER_H
#define HTTP_LEDGER_H

#include <stdint.h>

typedef struct ledger ledger;

/* NULL if memory or randomness is lacking. */
ledger *ledger_create(void);
void ledger_free(ledger *book);

/* The client's number, to be read and changed until ledger_unlock(). */
int64_t *ledger_lock(ledger *book, uint64_t client);
void ledger_unlock(ledger *book, uint64_t client);

#endif
