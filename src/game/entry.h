/* The parts of a history's entries: a tag, and then bytes, numbers and texts. */
#ifndef GAME_ENTRY_H
#define GAME_ENTRY_H

#include "base/buffer.h"

#include <stdint.h>

/* Every number here is in users' databases. Add new ones; change none. */
enum {
    ENTRY_MINESWEEPER = 1,
    ENTRY_NUMBER = 2,
    ENTRY_LAYOUT = 3,
    ENTRY_PLAYER = 4,
    ENTRY_UNRANKING = 5,
    ENTRY_GUESS = 6,
    ENTRY_PAUSE = 7,
    ENTRY_OWNER = 10,
    ENTRY_TOO_FAST = 11,
    ENTRY_ATTEMPT = 12,
    ENTRY_FIRST_MOVE = 16, /* and the next six: see minesweeper.c */
};

void entry_add_byte(buffer *out, int value);
void entry_add_number(buffer *out, int64_t value);
void entry_add_text(buffer *out, const char *text);

/* Past the end, or after a bad value, it yields zeros and sets `damaged`. */
typedef struct entry_reader {
    const uint8_t *at, *end;
    bool damaged;
} entry_reader;

static inline int entry_take_byte(entry_reader *in)
{
    if (in->at < in->end)
        return *in->at++;
    in->damaged = true;
    return 0;
}

/* Returns the bytes that it passed over, or NULL if there are too few. */
const uint8_t *entry_skip(entry_reader *in, size_t size);

void entry_take_bytes(entry_reader *in, void *bytes, size_t size);
int64_t entry_take_number(entry_reader *in, int64_t most);
void entry_take_text(entry_reader *in, char *text, size_t capacity);

/* Takes a number of milliseconds, and returns the time that much later than `since_ms`. */
int64_t entry_take_time(entry_reader *in, int64_t since_ms);

#endif
