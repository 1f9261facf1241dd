/* What a change to a game means for the tables, which learn of it along with its commit. */
#ifndef SESSION_RESULT_H
#define SESSION_RESULT_H

#include "session/sessions.h"

/* Whether the call's draft needs result_write(). An ordinary move does not. */
bool result_is_due(const session_call *call);

/* Of a draft that is due: whether it has hit a mine. */
bool result_hits_mine(const session_call *call);

/* Whether the draft is due, and comes of moves that might have hit a mine and did not. */
bool result_misses_mine(const session_call *call);

/* The `also` of a call's commit. It may set the rank in the draft's game, or decline the call. */
void result_write(store_commit *commit, sql *db);

/*
 * Writes the result of an owned game that the store has left in `abandoned`, given its history.
 * Returns whether it was an attempt, after whose challenge the transaction may lock nothing else.
 */
bool result_write_abandoned(sql *db, const id *game, const buffer *history);

/*
 * The same, with the history from `abandoned`, whose row it leaves for upkeep to delete. A game
 * that has no row there counts as lost with no progress.
 */
void result_write_loss(sql *db, const id *game);

#endif
