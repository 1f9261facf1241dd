/* Standings against a plain sort of the same rows, through random changes. */
#include "support/rig.h"
#include "support/suite.h"
#include "tables/standings.h"

#include <minesweeper/random.h>

#include <stdlib.h>

enum {
    ENTRANTS = 60,
    CHANGES = 300,
    PAGE = 7,
};

typedef struct model {
    challenge held;
    entry rows[ENTRANTS];
    bool exists[ENTRANTS];
    ms_random random;
} model;

static int pick(model *self, int bound)
{
    return (int)ms_random_below(&self->random, (uint32_t)bound);
}

/* The API's order, written out. Those who have not played stand as they came. */
static int compare_rows(const void *a, const void *b)
{
    const entry *x = a;
    const entry *y = b;
    const int64_t differences[] = {
        y->won - x->won,
        y->progress_sum - x->progress_sum,
        (x->played == 0) - (y->played == 0),
        x->played > 0 ? x->time_ms - y->time_ms : x->joined_ms - y->joined_ms,
        x->ended_ms - y->ended_ms,
        memcmp(&x->account, &y->account, sizeof(id)),
    };

    for (int i = 0; i < LENGTH_OF(differences); i++) {
        if (differences[i] != 0)
            return differences[i] < 0 ? -1 : 1;
    }
    return 0;
}

/* Few values, far apart, so that there are ties and every width of bucket matters. */
static void change_a_row(model *self, sql *db)
{
    static const int64_t times[] = {0, 1, 255, 256, 65536, 70000, 2678400000};
    int which = pick(self, ENTRANTS);
    entry row = {.account = rig_id(which), .joined_ms = pick(self, 3)};
    bool stays = pick(self, 8) > 0;

    row.standing = (standing)pick(self, 3);
    row.is_removed = pick(self, 10) == 0;
    row.played = row.begun = pick(self, 3) * CHALLENGE_MOST_BOARDS / 2;
    if (row.played > 0) {
        row.won = pick(self, 2) * row.played;
        row.progress_sum = row.won > 0 ? row.won * 100 : pick(self, 2);
        row.time_ms = times[pick(self, LENGTH_OF(times))];
        row.ended_ms = pick(self, 2);
    }
    if (stays || self->exists[which])
        standings_write(db, &self->held, self->exists[which] ? &self->rows[which] : NULL,
                        stays ? &row : NULL);
    self->rows[which] = row;
    self->exists[which] = stays;
}

static void expect_list(model *self, sql *db, bool only_verified)
{
    standings list = {&self->held, only_verified};
    entry sorted[ENTRANTS];
    int count = 0;
    buffer listed = {0};

    for (int i = 0; i < ENTRANTS; i++) {
        const entry *row = &self->rows[i];

        if (self->exists[i] && !row->is_removed && row->standing != STANDING_BANNED &&
            (!only_verified || row->standing == STANDING_VERIFIED))
            sorted[count++] = *row;
    }
    qsort(sorted, (size_t)count, sizeof *sorted, compare_rows);
    require(standings_total(db, list) == count, "the total is not %d", count);

    for (int offset = 0; offset < count + PAGE; offset += PAGE)
        standings_list(db, list, offset, PAGE, &listed);
    require(listed.size == (size_t)count * sizeof(entry), "the pages do not hold %d rows", count);
    for (int pass = 0; pass < 2; pass++, standings_reorder(&listed)) {
        for (int i = 0; i < count; i++) {
            const entry *row = (const entry *)(void *)listed.data + i;

            require(id_equal(&row->account, &sorted[i].account) && row->rank == i + 1 &&
                        standings_rank(db, list, &sorted[i]) && sorted[i].rank == i + 1,
                    "place %d is wrong", i + 1);
        }
    }
    buffer_free(&listed);
}

static void change_and_compare(sql *db, void *context)
{
    model *self = context;

    challenges_add(db, &self->held);
    for (int change = 1; change <= CHANGES; change++) {
        change_a_row(self, db);
        if (change == CHANGES) { /* as after a salvage */
            sql_run(db, "DELETE FROM rank_counts");
            standings_count_all(db);
        }
        if (change % 50 == 0) {
            expect_list(self, db, false);
            expect_list(self, db, true);
        }
    }
    challenges_delete(db, &self->held.id);
    require(sql_number(db,
                       "SELECT (SELECT count(*) FROM rank_counts) + (SELECT count(*) FROM entries)"
                       " + (SELECT CAST(sum(amount) AS bigint) FROM totals)") == 0,
            "something is left");
}

START_TEST(pages_and_ranks_agree_with_a_sort)
{
    rig *test = rig_open((rig_options){0});
    model self = {.held = challenge_of_day(20000, 0)};

    ms_random_init(&self.random, &(ms_key){{0}}, (uint32_t)_i);
    ck_assert_int_eq(rig_run(test, true, change_and_compare, &self), STORE_OK);
    rig_close(test);
}

/* As when the oldest has just been deleted by its host, on another connection. */
static void purge_beside_an_open_challenge(sql *db, void *context)
{
    challenge open = challenge_of_day(20000, 0);
    challenge found;

    (void)context;
    challenges_add(db, &open);
    require(challenges_purge(db, open.closes_ms - 1, 10) == 0 &&
                challenges_find(db, &open.id, &found),
            "an open challenge was purged");
    require(challenges_purge(db, open.closes_ms, 10) == 1, "a closed challenge was left");
}

START_TEST(a_purge_spares_a_challenge_that_has_yet_to_close)
{
    rig *test = rig_open((rig_options){0});

    ck_assert_int_eq(rig_run(test, true, purge_beside_an_open_challenge, NULL), STORE_OK);
    rig_close(test);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("standings");

    tcase_add_loop_test(suite_add_case(suite, "order"), pages_and_ranks_agree_with_a_sort, 0, 3);
    tcase_add_test(suite_add_case(suite, "purge"),
                   a_purge_spares_a_challenge_that_has_yet_to_close);
    return suite;
}
