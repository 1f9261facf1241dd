#include "tables/purge.h"

#include "base/container.h"
#include "base/log.h"
#include "tables/bests.h"
#include "tables/challenges.h"
#include "tables/locks.h"

enum {
    SLICE = 256
};

/* A kind of row that piles up. */
typedef struct pile {
    const char *name;
    /* The time of the oldest that may go by now; 0 if there is none. */
    int64_t (*oldest_ms)(sql *db, int64_t now_ms);
    /* Removes the oldest of those no newer than `until_ms`, and returns how many. */
    int64_t (*purge)(sql *db, int64_t until_ms, int most);
} pile;

static const pile piles[] = {
    {"history", plays_oldest_ms, plays_purge},
    {"earlier periods", bests_oldest_ms, bests_purge},
    {"closed challenges", challenges_oldest_ms, challenges_purge},
};

bool purge_oldest(sql *db, int64_t now_ms)
{
    const pile *oldest = NULL;
    int64_t oldest_ms = now_ms;
    int64_t next_ms = now_ms; /* the time of the oldest of another kind */

    sql_lock(db, LOCK_UPKEEP);
    for (const pile *each = piles; each < piles + COUNT_OF(piles); each++) {
        int64_t time_ms = each->oldest_ms(db, now_ms);

        if (time_ms > 0 && time_ms <= oldest_ms) {
            next_ms = oldest_ms;
            oldest_ms = time_ms;
            oldest = each;
        } else if (time_ms > 0 && time_ms < next_ms) {
            next_ms = time_ms;
        }
    }

    int64_t removed = oldest ? oldest->purge(db, next_ms, SLICE) : 0;
    if (removed > 0 && !db->state)
        log_event(LOG_LEVEL_INFO, "removed old rows to stay within --max-db-mb",
                  LOG_TEXT("kind", oldest->name), LOG_NUMBER("rows", removed));
    return removed > 0;
}
