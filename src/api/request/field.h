/* Every field of the API, and the reading of one value: lenient where the meaning is plain. */
#ifndef API_REQUEST_FIELD_H
#define API_REQUEST_FIELD_H

#include "api/reply/problem.h"
#include "base/span.h"

#include <jansson.h>

typedef enum field {
    FIELD_GAME_ID,
    FIELD_WATCH_ID,
    FIELD_ACTION,
    FIELD_ROW,
    FIELD_COL,
    FIELD_MARK,
    FIELD_MOVES,
    FIELD_EXPLAIN,
    FIELD_GUESS,
    FIELD_VERSION,
    FIELD_VIEW,

    FIELD_GAME,
    FIELD_DIFFICULTY,
    FIELD_ROWS,
    FIELD_COLS,
    FIELD_MINES,
    FIELD_LAYOUT,
    FIELD_SEED,
    FIELD_FIRST_DIG,
    FIELD_NO_GUESS,
    FIELD_PLAYER,
    FIELD_RANKED,
    FIELD_FROM,
    FIELD_AT_VERSION,

    FIELD_BOARD,
    FIELD_MINE_TOTAL, /* "mines" in a position, where none or all are possible */
    FIELD_MAX_HINTS,
    FIELD_LIMIT,
    FIELD_OFFSET,

    FIELD_ACCOUNT_ID,
    FIELD_NAME,
    FIELD_BOT,
    FIELD_STANDING,
    FIELD_CLEAR_NAME,
    FIELD_STATUS,
    FIELD_PERIOD,
    FIELD_DATE,
    FIELD_SINCE,
    FIELD_BOTS,
    FIELD_VERIFIED,
    FIELD_AROUND,

    FIELD_CHALLENGE_ID,
    FIELD_BOARD_NUMBER,
    FIELD_BOARDS,
    FIELD_DEAL,
    FIELD_RACE,
    FIELD_SECONDS,
    FIELD_TITLE,
    FIELD_AFTER,

    FIELD_FORMAT,
    FIELD_LIST_FORMAT,
    FIELD_REPLAY_FORMAT,
    FIELD_LANG,

    FIELD_COUNT
} field;

/* The numbers that some fields' names stand for. Others stand for the library's own values. */
enum {
    FORMAT_JSON,
    FORMAT_TEXT
};
enum {
    REPLAY_JSON,
    REPLAY_TEXT,
    REPLAY_RAWVF,
    REPLAY_MBF
};
enum {
    VIEW_BOARD,
    VIEW_CHANGES
};
enum {
    DIFFICULTY_CUSTOM = -1 /* any other is an index for ms_difficulty_at() */
};

typedef uint64_t field_set;
_Static_assert(FIELD_COUNT <= 64, "each field has a bit in a field_set");
#define WITH(name) ((field_set)1 << FIELD_##name)

/* Which member holds a field's value follows from the field. */
typedef struct field_value {
    int64_t number; /* a whole number, a truth value, a day, or the number of a name */
    union {
        span text;          /* an id, a name or a time, trimmed; a seed, or NULL for `number` */
        const json_t *list; /* not empty */
    };
} field_value;

const char *field_name(field which);

bool field_is_integer(field which);

/* The field of `among` that has this name, or FIELD_COUNT. */
field field_find(span name, field_set among);

/* These two read a value from a form or a query, and from JSON. It points into its source. */
bool field_read_text(field which, span text, field_value *value, problem *found);
bool field_read_json(field which, const json_t *json, field_value *value, problem *found);

#endif
