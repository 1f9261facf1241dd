/* A challenge's id: a random UUID; or for a daily, one that holds its day and reads as a date. */
#ifndef BASE_CHALLENGE_ID_H
#define BASE_CHALLENGE_ID_H

#include "base/id.h"
#include "base/span.h"

id challenge_id_of_day(int64_t day);

/* Whether it is a daily's. `day` may be NULL. */
bool challenge_id_is_daily(const id *challenge, int64_t *day);

/* Reads a UUID, "daily-YYYY-MM-DD", or "daily" for `today`. */
bool challenge_id_parse(span text, int64_t today, id *parsed);

void challenge_id_format(const id *challenge, char text[ID_TEXT_LENGTH + 1]);

#endif
