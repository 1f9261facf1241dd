/* Reading a journal back into memory. Damage is reported; other failures stay in the connection. */
#ifndef STORE_SQLITE_RECOVERY_H
#define STORE_SQLITE_RECOVERY_H

#include "store/inspection.h"
#include "store/sqlite/journal.h"

/* A journal of its own, for work without a server; NULL after failing the connection. */
journal *recovery_new_journal(sql *db);
void recovery_free_journal(journal *games);

/* Only reads. */
void recovery_replay(journal *games, journal_format format, store_inspector *told);

/*
 * Replays the journal of `source`, which may be the games' own database, and puts the entries that
 * are still of use in place of the games' journal, in a transaction that journal_end() ends.
 */
void recovery_rewrite(journal *games, sql *source, journal_format format, store_inspector *told);

/* Gives checksums to a journal of schema 1, in the transaction that migrates it. */
void recovery_convert(sql *db);

#endif
