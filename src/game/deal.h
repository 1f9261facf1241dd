/* A challenge's board: its mines, and the cell that the server digs first. */
#ifndef GAME_DEAL_H
#define GAME_DEAL_H

#include "game/snapshot.h"

/*
 * Deals a board for the setup, whose key must be secret and new. Its first dig is on an opening and
 * does not win it, and a named difficulty's meets the 3BV floor. MS_ERR_NO_GUESS_UNAVAILABLE if no
 * such board turns up.
 */
ms_error deal_board(const ms_setup *setup, dealt_board *dealt);

#endif
