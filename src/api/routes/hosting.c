/* POST /challenges: making a challenge, or a race's rematch. */
#include "api/challenge_query.h"
#include "api/request/board_size.h"
#include "api/routes/lobby.h"
#include "api/routes/table.h"
#include "base/calendar.h"
#include "base/clock.h"

enum {
    DEFAULT_RACE_SECONDS = 600
};

typedef struct making {
    challenge_query about;
    challenge made;
    bool has_board; /* in `about.deal` */
    bool is_added;
} making;

static bool is_unbanned(challenge_query *asked, const account *caller)
{
    return caller->standing != STANDING_BANNED || challenge_query_refuse(asked, ADMISSION_BANNED);
}

/* ---- Dealing and storing ---- */

/* Needs the host's lock. */
static void add_challenge(making *asked, sql *db, const account *host)
{
    challenge *made = &asked->made;

    made->has_host = true;
    made->host = host->id;
    made->created_ms = clock_now_ms();
    made->opens_ms = made->is_race ? 0 : made->created_ms;
    made->closes_ms =
        made->created_ms + (made->is_race ? CALENDAR_DAY_MS : (int64_t)made->seconds * 1000);
    asked->is_added = challenges_add(db, made);
    if (asked->is_added && !made->deals_own)
        challenges_add_board(db, made, 1, &asked->about.deal.board);
}

static void create(query *base, sql *db)
{
    making *asked = (making *)base;
    account host;

    if (challenge_query_lock_caller(&asked->about, db, &host) && is_unbanned(&asked->about, &host))
        add_challenge(asked, db, &host);
}

/* The race's lock is not needed: it has closed, and its rematch is unique. */
static void create_rematch(query *base, sql *db)
{
    making *asked = (making *)base;
    challenge_query *about = &asked->about;
    account caller;

    about->id = asked->made.follows;
    asked->is_added = false;
    if (!challenge_query_lock_caller(about, db, &caller) || !is_unbanned(about, &caller) ||
        !challenge_query_find(about, db))
        return;
    if (asked->has_board)
        add_challenge(asked, db, &caller);
    if (!asked->is_added && !(challenge_query_find(about, db) && about->challenge.has_rematch)) {
        problem_set(&base->found, PROBLEM_SERVER_BUSY, NULL,
                    "The rematch has just been deleted. Ask again for a new one.");
        return;
    }
    about->id = asked->is_added ? asked->made.id : about->challenge.rematch;
    if (!challenge_query_lock(about, db))
        return;
    lobby_enter(about, db, &caller);
    base->found.code = PROBLEM_NONE; /* one who cannot enter it may still watch it */
}

static void after_creating(query *base)
{
    const making *done = (making *)base;

    if (done->is_added)
        sessions_count_challenge(base->ex->service->games, done->made.is_race);
    challenge_query_announce(&done->about);
    challenge_query_report(base);
}

static void after_dealing(query *base)
{
    making *asked = (making *)base;

    asked->has_board = true;
    query_write(base, asked->made.is_rematch ? create_rematch : create, after_creating);
}

static void begin_making(making *asked)
{
    exchange *ex = asked->about.listing.query.ex;
    problem found = {0};

    if (challenge_query_has_room(&asked->about, &found) && !id_generate(&asked->made.id))
        problem_no_randomness(&found);

    if (found.code) {
        exchange_refuse(ex, &found);
    } else if (!http_charge_registration(ex->request)) {
        exchange_free(ex);
    } else {
        asked->about.id = asked->made.id;
        asked->about.challenge = asked->made;
        challenge_query_deal(&asked->about, 0, after_dealing);
    }
}

/* ---- The race that a rematch follows ---- */

static void look_at_race(query *base, sql *db)
{
    challenge_query *asked = (challenge_query *)base;
    const account *caller = &base->ex->caller->account;
    entry row;

    if (!challenge_query_find(asked, db) || !challenge_query_is_race(asked) ||
        !is_unbanned(asked, caller))
        return;
    if (!standings_find(db, &asked->id, &caller->id, &row) || row.is_removed)
        problem_set(&base->found, PROBLEM_NOT_ALLOWED, NULL,
                    "Only one of a race's entrants may ask for its rematch. Once `next` names it, "
                    "anyone may join.");
    else if (challenge_phase_at(&asked->challenge, clock_now_ms()) != PHASE_CLOSED)
        problem_invalid(&base->found, "after", "That race has not closed yet.");
}

static void after_looking_at_race(query *base)
{
    making *asked = (making *)base;

    asked->made = asked->about.challenge;
    asked->made.is_rematch = true;
    asked->made.follows = asked->about.id;
    if (asked->about.challenge.has_rematch)
        query_write(base, create_rematch, after_creating);
    else
        begin_making(asked);
}

/* ---- The request ---- */

static bool read_board(const arguments *given, challenge *made, problem *found)
{
    int difficulty = arguments_number(given, FIELD_DIFFICULTY, DIFFICULTY_CUSTOM);

    if (difficulty != DIFFICULTY_CUSTOM)
        made->category.difficulty = ms_difficulty_at((size_t)difficulty);
    else if (!(given->given & (SIZE_FIELDS | WITH(DIFFICULTY))))
        made->category.difficulty = ms_difficulty_find("medium");

    if (made->category.difficulty) {
        made->size = made->category.difficulty->size;
        return arguments_exclude(given, SIZE_FIELDS, "a difficulty other than custom", found);
    }
    return board_size_read(given, &made->size, found) &&
           (ms_size_cells(made->size) <= ATTEMPT_MOST_CELLS ||
            problem_invalid(found, "rows", "A challenge's board has at most %d cells, not %d.",
                            ATTEMPT_MOST_CELLS, ms_size_cells(made->size)));
}

static bool read_settings(const arguments *given, challenge *made, problem *found)
{
    made->category.no_guess = arguments_number(given, FIELD_NO_GUESS, true);
    made->boards = arguments_number(given, FIELD_BOARDS, 1);
    made->deals_own = arguments_number(given, FIELD_DEAL, false);
    made->is_race = arguments_number(given, FIELD_RACE, false);
    made->seconds = arguments_number(given, FIELD_SECONDS,
                                     made->is_race ? DEFAULT_RACE_SECONDS : CALENDAR_DAY_MS / 1000);
    return read_board(given, made, found) &&
           arguments_read_name(given, FIELD_TITLE, made->title, sizeof made->title, found);
}

bool handle_new_challenge(exchange *ex, const arguments *given, problem *found)
{
    bool is_rematch = arguments_have(given, FIELD_AFTER);

    if (arguments_number(given, FIELD_LIST_FORMAT, SHEET_JSON) == SHEET_CSV)
        return problem_invalid(found, "format",
                               "format must be json or text: CSV has no place for the new id.");
    if (is_rematch &&
        !arguments_exclude(given, ~(WITH(AFTER) | LIST_FIELDS | WITH(LANG)), "after", found))
        return false;

    making *asked = challenge_query_new(ex, sizeof *asked, is_rematch ? FIELD_AFTER : FIELD_COUNT,
                                        given, found);
    if (!asked || !(is_rematch || read_settings(given, &asked->made, found)))
        return false;
    if (is_rematch)
        query_read(ex->query, look_at_race, after_looking_at_race);
    else
        begin_making(asked);
    return true;
}
