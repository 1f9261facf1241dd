/* Ranks from counts by bucket, against a plain sorted list. On either back end. */
#include "support/rig.h"
#include "support/suite.h"

#include <stdlib.h>

enum {
    WINS = 250,
    MAX_RECORDS = 60,
    SEEDS = 3,
};

static const char *const players[] = {"Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"};

static record model[MAX_RECORDS + 1];
static int model_count;
static unsigned seed;

static int pick(int count)
{
    return rand_r(&seed) % count;
}

/* Often tied, and often at the edge of a bucket. */
static int64_t pick_time(void)
{
    static const int64_t edges[] = {1, 256, 512, 65536, 65536 + 256, 3 * 65536, 1LL << 33};

    return pick(4) ? edges[pick(LENGTH_OF(edges))] + pick(3) - 1 : pick(200000);
}

static bool comes_before(const record *a, const record *b)
{
    if (a->time_ms != b->time_ms)
        return a->time_ms < b->time_ms;
    if (a->date_ms != b->date_ms)
        return a->date_ms < b->date_ms;
    return memcmp(&a->game, &b->game, sizeof a->game) < 0;
}

static int model_enter(const record *entered)
{
    int at = model_count;

    for (; at > 0 && comes_before(entered, &model[at - 1]); at--)
        model[at] = model[at - 1];
    model[at] = *entered;
    model_count += model_count < MAX_RECORDS;
    return at < MAX_RECORDS ? at + 1 : 0;
}

static void model_remove(const char *player)
{
    int kept = 0;

    for (int i = 0; i < model_count; i++) {
        if (strcmp(model[i].player, player) != 0)
            model[kept++] = model[i];
    }
    model_count = kept;
}

static void expect_some_page(rig *test)
{
    test_listing page = {.difficulties = LIST("easy"),
                         .difficulty_count = 1,
                         .player = pick(2) ? players[pick(LENGTH_OF(players))] : NULL,
                         .max_hints = pick(2) ? -1 : pick(3),
                         .limit = 1 + pick(20)};
    int matches = 0;
    size_t seen = 0;

    page.offset = pick(page.player ? 4 : MAX_RECORDS + 2);
    ck_assert_int_eq(rig_list(test, &page), STORE_OK);
    for (int i = 0; i < model_count; i++) {
        if ((page.player && strcmp(model[i].player, page.player) != 0) ||
            (page.max_hints >= 0 && model[i].hints_used > page.max_hints) ||
            matches++ < page.offset || seen == (size_t)page.limit)
            continue;
        require(seen < page.count && id_equal(&page.records[seen].game, &model[i].game) &&
                    page.records[seen].rank == i + 1,
                "rank %d is wrong or missing", i + 1);
        seen++;
    }
    ck_assert_int_eq(page.count, seen);
    ck_assert_int_eq(page.total, matches);
    free(page.records);
}

START_TEST(ranks_agree_with_a_plain_count)
{
    rig *test = rig_open((rig_options){.max_records = MAX_RECORDS});

    seed = (unsigned)_i;
    model_count = 0;
    for (int game = 1; game <= WINS; game++) {
        record entry = rig_record(game, pick_time(), players[pick(LENGTH_OF(players))]);

        entry.date_ms = pick(3);
        entry.hints_used = pick(3);
        ck_assert_int_eq(rig_win(test, entry), model_enter(&entry));
        if (pick(40) == 0) {
            ck_assert_int_eq(rig_remove(test, &(test_removal){.player = entry.player}), STORE_OK);
            model_remove(entry.player);
        }
        expect_some_page(test);
    }
    rig_close(test);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("store: ranks");

    tcase_add_loop_test(suite_add_case(suite, "ranks"), ranks_agree_with_a_plain_count, 0, SEEDS);
    return suite;
}
