/* The leaderboards' tables against a plain model, on either database. */
#include "base/log.h"
#include "support/boards.h"
#include "support/rig.h"
#include "support/suite.h"
#include "tables/bests.h"
#include "tables/leaderboards.h"
#include "tables/membership.h"
#include "tables/purge.h"
#include "tables/ranks.h"
#include "tables/totals.h"

#include <stdlib.h>

enum {
    ACCOUNTS = 12,
    STEPS = 300,
    FIRST_DAY = 20000,
    DAYS = 10,
};

static rig *test;

static void open_store(void)
{
    log_set_level(LOG_LEVEL_WARN); /* or each purge would print a line */
    test = rig_open((rig_options){0});
}

static void close_store(void)
{
    rig_close(test);
}

static void run(rig_work *work, void *context)
{
    ck_assert_int_eq(rig_run(test, true, work, context), STORE_OK);
}

static leaderboard board_of(period_kind kind, int64_t day)
{
    return (leaderboard){{ms_difficulty_at(0), false}, calendar_period(kind, day, 0), false, false};
}

static account join(sql *db, int number)
{
    account made = {.id = rig_id(number), .created_ms = 1};

    if (!accounts_lock(db, &made.id, &made))
        accounts_add(db, &made, &made.id);
    return made;
}

static play win(sql *db, int owner_number, int game, int64_t time_ms, int64_t ended_ms)
{
    account owner = join(db, owner_number);
    play row = {.game = rig_id(game),
                .account = owner.id,
                .category = board_of(PERIOD_ALL, 0).category,
                .status = MS_WON,
                .started_ms = ended_ms - time_ms,
                .ended_ms = ended_ms,
                .time_ms = time_ms,
                .is_counted = true};

    plays_add(db, &row);
    plays_finish(db, &row);
    bests_enter(db, &owner, &row, 0);
    return row;
}

/* ---- The model: every win that stands ---- */

static play wins[STEPS];
static standing standings[ACCOUNTS];

static int compare_wins(const void *a, const void *b)
{
    const play *first = a;
    const play *second = b;

    if (first->time_ms != second->time_ms)
        return first->time_ms < second->time_ms ? -1 : 1;
    return (first->ended_ms > second->ended_ms) - (first->ended_ms < second->ended_ms);
}

static int expected_entries(const leaderboard *board, play *entries)
{
    play sorted[STEPS];
    bool is_listed[ACCOUNTS] = {0};
    int count = 0;

    memcpy(sorted, wins, sizeof sorted);
    qsort(sorted, STEPS, sizeof *sorted, compare_wins);
    for (const play *each = sorted; each < sorted + STEPS; each++) {
        int owner = rig_number(&each->account);

        if (each->is_counted && !is_listed[owner] && each->ended_ms >= board->period.from_ms &&
            each->ended_ms < board->period.until_ms &&
            (board->only_verified ? standings[owner] == STANDING_VERIFIED
                                  : standings[owner] != STANDING_BANNED)) {
            is_listed[owner] = true;
            entries[count++] = *each;
        }
    }
    return count;
}

static void expect_model(sql *db, const leaderboard *board, int offset)
{
    play expected[ACCOUNTS];
    int count = expected_entries(board, expected);
    buffer page = {0};

    leaderboard_list(db, board, offset, ACCOUNTS, &page);
    require(leaderboard_total(db, board) == count, "the total is wrong: %s", db->why.text);
    require((int)(page.size / sizeof(leaderboard_entry)) == (count > offset ? count - offset : 0),
            "the page has the wrong length");
    for (int i = offset; i < count; i++) {
        const leaderboard_entry *listed = (const leaderboard_entry *)(void *)page.data + i - offset;
        leaderboard_entry own;

        require(listed->rank == i + 1 && id_equal(&listed->game, &expected[i].game),
                "place %d has the wrong game", i + 1);
        require(leaderboard_find(db, board, &listed->account, &own) &&
                    leaderboard_rank(db, board, &own) && own.rank == listed->rank,
                "place %d has another rank of its own", i + 1);
    }
    buffer_free(&page);
}

static void take_step(sql *db, ms_random *random, int step)
{
    /* Times that tie, and that straddle the buckets of each width. */
    static const int64_t times[] = {1, 255, 256, 257, 65535, 65536, 65537, 200000};
    int owner = (int)ms_random_below(random, ACCOUNTS);
    account member = join(db, owner);
    uint32_t choice = ms_random_below(random, 20);

    if (choice < 13) {
        int64_t ended_ms = (FIRST_DAY + (int64_t)step * DAYS / STEPS) * CALENDAR_DAY_MS + step;

        wins[step] =
            win(db, owner, step, times[ms_random_below(random, LENGTH_OF(times))], ended_ms);
    } else if (choice < 16) {
        standings[owner] = (standing)ms_random_below(random, STANDING_BANNED + 1);
        membership_set_standing(db, &member, standings[owner]);
    } else if (choice < 19) {
        play *withdrawn = &wins[ms_random_below(random, (uint32_t)step + 1)];

        if (withdrawn->is_counted)
            require(membership_withdraw_game(db, &withdrawn->game), "a game was in no list");
        withdrawn->is_counted = false;
    } else {
        membership_erase(db, &member);
        membership_discard_games(db, &member.id, &(buffer){0});
        standings[owner] = STANDING_OK;
        for (play *each = wins; each < wins + step; each++)
            each->is_counted &= !id_equal(&each->account, &member.id);
    }
}

static void follow_model(sql *db, void *seed)
{
    ms_random random = board_generator(*(int *)seed);

    for (int step = 0; step < STEPS; step++) {
        take_step(db, &random, step);

        leaderboard board = board_of((period_kind)ms_random_below(&random, PERIOD_KINDS),
                                     FIRST_DAY + ms_random_below(&random, DAYS));
        board.only_verified = ms_random_below(&random, 3) == 0;
        expect_model(db, &board, (int)ms_random_below(&random, 4));
    }
}

static void purge_everything(sql *db, void *context)
{
    leaderboard all_time = board_of(PERIOD_ALL, 0);
    leaderboard day = board_of(PERIOD_DAY, FIRST_DAY);

    (void)context;
    require(totals_read(db, TOTAL_BYTES) > 0 && leaderboard_total(db, &day) > 0,
            "nothing to purge");
    while (purge_oldest(db, INT64_MAX - 1))
        continue;
    require(totals_read(db, TOTAL_BYTES) == 0, "the total of bytes has drifted");
    require(sql_number(db, "SELECT count(*) FROM rank_counts WHERE list NOT LIKE '%all time%'") ==
                0,
            "an earlier period has left its counts behind");
    expect_model(db, &all_time, 0);
}

START_TEST(wins_bans_removals_and_erasures_leave_what_a_sort_would)
{
    run(follow_model, &_i);
    run(purge_everything, NULL);
}

/* ---- The places whose replays are kept ---- */

/* All but the last two places, which the test's own accounts take. */
static void fill_top_places(sql *db, void *context)
{
    leaderboard board = board_of(PERIOD_ALL, 0);
    leaderboard_name list = leaderboard_name_of(&board, false);

    (void)context;
    for (int place = 1; place <= PINNED_PLACES - 2; place++) {
        id filler = rig_id(1000 + place);

        sql_run(db,
                "INSERT INTO bests VALUES (?1, ?2, 0, ?1, ?3, 1, 2, 0, 0, 0, 9223372036854775807, "
                "true)",
                SQL_ID(&filler), SQL_TEXT(list.text), SQL_INT(10 + place));
    }
    bests_count_all(db);
}

static void win_by(sql *db, void *numbers)
{
    const int *owner_game_and_time = numbers;

    win(db, owner_game_and_time[0], owner_game_and_time[1], owner_game_and_time[2], DAY_MS);
}

static void ban(sql *db, void *number)
{
    account member = join(db, *(int *)number);

    membership_set_standing(db, &member, STANDING_BANNED);
}

static void read_kept(sql *db, void *kept)
{
    sql_rows games = sql_query(db, "SELECT id FROM games WHERE kept");

    *(int *)kept = 0;
    while (sql_next(&games)) {
        id game = sql_id(&games, 0);

        *(int *)kept |= 1 << rig_number(&game);
    }
}

/* A bit for each game, by its number. */
static int kept_games(void)
{
    int kept;

    run(read_kept, &kept);
    return kept;
}

START_TEST(the_games_of_the_top_places_are_kept_and_no_others)
{
    for (int game = 0; game < 6; game++) {
        test_commit start = rig_change(game, 0, "won");

        start.ended = true;
        start.statement = "SELECT 1"; /* which gives it a row at once */
        rig_commit(test, &start);
    }
    run(fill_top_places, NULL);
    for (int game = 0; game < 3; game++)
        run(win_by, (int[]){game, game, 50000 + game});
    ck_assert_int_eq(kept_games(), 1 << 0 | 1 << 1);
    run(win_by, (int[]){2, 3, 5});
    ck_assert_int_eq(kept_games(), 1 << 3 | 1 << 0);
    run(win_by, (int[]){0, 4, 40000});
    ck_assert_int_eq(kept_games(), 1 << 3 | 1 << 4);
    run(ban, &(int){2});
    ck_assert_int_eq(kept_games(), 1 << 3 | 1 << 4 | 1 << 1); /* the ban may be lifted */
    run(win_by, (int[]){2, 5, 4});
    ck_assert_int_eq(kept_games(), 1 << 5 | 1 << 4 | 1 << 1);
}

/* ---- History ---- */

static void play_many(sql *db, void *context)
{
    play_filter filter = {.account = rig_id(0), .status = -1, .no_guess = -1, .limit = 1};
    buffer page = {0};

    (void)context;
    for (int game = 0; game < 1005; game++)
        win(db, 0, game, 1000, DAY_MS + game);
    filter.offset = 999;
    require(plays_list(db, &filter, &page) == 1000, "the wrong number are kept");
    require(page.data && rig_number(&((play *)(void *)page.data)->game) == 5, "the wrong are kept");
    buffer_free(&page);
}

START_TEST(the_latest_thousand_rows_of_history_are_kept)
{
    run(play_many, NULL);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("tables: leaderboards");
    TCase *tests = suite_add_case(suite, "leaderboards");

    tcase_add_checked_fixture(tests, open_store, close_store);
    tcase_add_loop_test(tests, wins_bans_removals_and_erasures_leave_what_a_sort_would, 0, 2);
    tcase_add_test(tests, the_games_of_the_top_places_are_kept_and_no_others);
    tcase_add_test(tests, the_latest_thousand_rows_of_history_are_kept);
    return suite;
}
