/* An account as the API shows it. */
#ifndef API_REPLY_RENDER_ACCOUNT_H
#define API_REPLY_RENDER_ACCOUNT_H

#include "base/token.h"
#include "tables/accounts.h"

/* Reads its statistics on the way. `secret` is NULL unless it has just been made. */
void render_account(buffer *out, sql *db, const account *shown, const token *secret);

#endif
