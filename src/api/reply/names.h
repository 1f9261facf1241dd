/* The API's names for the library's values. Each list is indexed by value, and ends with NULL. */
#ifndef API_REPLY_NAMES_H
#define API_REPLY_NAMES_H

#include <minesweeper/difficulty.h>

extern const char *const status_names[];
extern const char *const action_names[];
extern const char *const mark_names[]; /* from MS_MARK_FLAG on: cycling has no name */
extern const char *const first_dig_names[];
extern const char *const reason_names[];
extern const char *const grade_names[];
extern const char *const standing_names[];
extern const char *const accounts_mode_names[];
extern const char *const deal_names[]; /* by whether each entrant gets its own */

#define CUSTOM_DIFFICULTY "custom"

/* `difficulty` is NULL for a custom board. */
static inline const char *difficulty_name(const ms_difficulty *difficulty)
{
    return difficulty ? difficulty->name : CUSTOM_DIFFICULTY;
}

#endif
