#include "base/challenge_id.h"

#include "base/big_endian.h"
#include "base/calendar.h"

#define DAILY "daily"

enum {
    /* A daily's id is zeros up to here, as no random UUID is, and then its day. */
    DAY_AT = 12
};

id challenge_id_of_day(int64_t day)
{
    id made = {0};

    for (size_t at = sizeof made.bytes; at-- > DAY_AT; day >>= 8)
        made.bytes[at] = (uint8_t)day;
    return made;
}

bool challenge_id_is_daily(const id *challenge, int64_t *day)
{
    if (day)
        *day = (int64_t)big_endian_read(challenge->bytes + DAY_AT, sizeof(id) - DAY_AT);
    return memcmp(challenge->bytes, (id){0}.bytes, DAY_AT) == 0;
}

bool challenge_id_parse(span text, int64_t today, id *parsed)
{
    int64_t day = today;

    if (!span_skip(&text, DAILY))
        return id_parse(text.text, text.length, parsed) && !challenge_id_is_daily(parsed, NULL);
    if (text.length > 0 && !(span_skip(&text, "-") && calendar_parse_date(text, &day) && day >= 0))
        return false;
    *parsed = challenge_id_of_day(day);
    return true;
}

void challenge_id_format(const id *challenge, char text[ID_TEXT_LENGTH + 1])
{
    int64_t day;

    if (challenge_id_is_daily(challenge, &day))
        calendar_format_date(day, stpcpy(text, DAILY "-"));
    else
        id_format(challenge, text);
}
