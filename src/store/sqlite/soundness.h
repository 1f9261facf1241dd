/*
 * Whether a SQLite file is in order, as far as can be told without playing its games. Reading every
 * row is not enough: a page that has lost count of its rows reads well, and a table whose
 * definition is damaged seems not to be there.
 */
#ifndef STORE_SQLITE_SOUNDNESS_H
#define STORE_SQLITE_SOUNDNESS_H

#include "store/inspection.h"

/* One table, with its indexes. True of a table that this schema does not have. */
bool soundness_of_table(sql *db, int schema, const char *table);

/* Reports each damaged table but the journal. Returns whether `games` is sound. */
bool soundness_check_tables(sql *db, int schema, store_inspector *told);

/* The definitions and the list of free pages. If either is damaged, `db` may read nothing more. */
bool soundness_of_frame(sql *db);

/* Fails `db` unless all is sound, the journal included. */
void soundness_require(sql *db, int schema);

#endif
