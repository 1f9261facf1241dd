/* What a change to a game means for the tables, which learn of it in the same transaction. */
#ifndef SESSION_RESULT_H
#define SESSION_RESULT_H

#include "session/sessions.h"

/* Whether the call's draft needs result_write(). */
bool result_is_due(const session_call *call);

/* The `also` of a call's commit. Sets the record's rank in the draft's game. */
void result_write(store_commit *commit, sql *db);

#endif
