/* Making a challenge or a rematch, and a race's lobby: joining it, and starting it. */
#include "api/challenge_query.h"
#include "api/request/board_size.h"
#include "api/routes/table.h"
#include "base/calendar.h"
#include "base/clock.h"
#include "session/races.h"

enum {
    RACE_SECONDS = 600,
    COUNTDOWN_MS = 5000,
};

static void announce_and_report(query *base)
{
    const challenge *changed = &((challenge_query *)base)->challenge;

    races_announce(base->ex->service->games, &changed->id);
    if (changed->is_rematch)
        races_announce(base->ex->service->games, &changed->follows);
    challenge_query_report(base);
}

static bool is_unbanned(challenge_query *asked, const account *caller)
{
    return caller->standing != STANDING_BANNED || challenge_query_refuse(asked, ADMISSION_BANNED);
}

/* ---- Joining ---- */

/* Needs both locks. */
static void enter(challenge_query *asked, sql *db, const account *caller)
{
    problem *found = &asked->listing.query.found;
    int64_t now_ms = clock_now_ms();
    entry row;
    admission admitted = entries_admit(db, &asked->challenge, caller, now_ms, &row);

    if (admission_shuts_out(admitted))
        challenge_query_refuse(asked, admitted);
    else if (admitted != ADMISSION_NOT_ENTERED)
        return; /* twice is once */
    else if (asked->challenge.opens_ms > 0)
        problem_set(found, PROBLEM_ENTRIES_CLOSED, NULL, "The race has been started.");
    else if (entries_count(db, &asked->id) >= RACE_MOST_ENTRANTS)
        problem_set(found, PROBLEM_ENTRIES_CLOSED, NULL, "The race is full, with %d entrants.",
                    RACE_MOST_ENTRANTS);
    else
        entries_add(db, &asked->challenge, caller, now_ms);
}

static void join(query *base, sql *db)
{
    challenge_query *asked = (challenge_query *)base;
    account caller;

    if (challenge_query_lock_caller(asked, db, &caller) && challenge_query_lock(asked, db) &&
        challenge_query_is_race(asked))
        enter(asked, db, &caller);
}

static bool change_lobby(exchange *ex, const arguments *given, problem *found, query_work *work)
{
    challenge_query *asked =
        challenge_query_new(ex, sizeof *asked, FIELD_CHALLENGE_ID, given, found);

    if (asked && listing_charge(&asked->listing, 1))
        query_write(ex->query, work, announce_and_report);
    return asked != NULL;
}

bool handle_join(exchange *ex, const arguments *given, problem *found)
{
    return change_lobby(ex, given, found, join);
}

/* ---- Starting ---- */

static void start_race(query *base, sql *db)
{
    challenge_query *asked = (challenge_query *)base;
    challenge *race = &asked->challenge;

    if (!challenge_query_lock(asked, db) || !challenge_query_is_race(asked) ||
        !challenge_query_is_unclosed(asked))
        return;

    int64_t opens_ms = clock_now_ms() + COUNTDOWN_MS;
    if (!challenge_query_is_hosts(asked))
        problem_set(&base->found, PROBLEM_NOT_ALLOWED, NULL, "Only its host starts a race.");
    else if (race->opens_ms > 0)
        return; /* twice is once */
    else if (standings_total(db, (standings){.of = race}) == 0)
        problem_set(&base->found, PROBLEM_NOT_ALLOWED, NULL,
                    "Nobody has joined the race. Its host, too, enters by POST /challenge/join.");
    else
        challenges_set_times(db, race, opens_ms, opens_ms + (int64_t)race->seconds * 1000);
}

bool handle_start_race(exchange *ex, const arguments *given, problem *found)
{
    return change_lobby(ex, given, found, start_race);
}

/* ---- Making ---- */

typedef struct making {
    challenge_query about;
    challenge made;
    bool has_board; /* in `about.deal` */
    bool is_added;
} making;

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
    if (!challenge_query_lock_caller(about, db, &caller) || !is_unbanned(about, &caller))
        return;
    if (asked->has_board)
        add_challenge(asked, db, &caller);
    if (!challenge_query_find(about, db) || !about->challenge.has_rematch) {
        problem_set(&base->found, PROBLEM_SERVER_BUSY, NULL,
                    "The rematch has just been deleted. Ask again for a new one.");
        return;
    }
    about->id = about->challenge.rematch;
    if (!challenge_query_lock(about, db))
        return;
    enter(about, db, &caller);
    base->found.code = PROBLEM_NONE; /* one who cannot enter it may still watch it */
}

static void after_creating(query *base)
{
    if (((making *)base)->is_added)
        sessions_count_challenge(base->ex->service->games, ((making *)base)->made.is_race);
    announce_and_report(base);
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

    if (!sessions_have_room_for_challenge(ex->service->games))
        problem_set(&found, PROBLEM_SERVER_FULL, NULL,
                    "Open challenges have taken their share of --max-db-mb.");
    else if (!id_generate(&asked->made.id))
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

static bool read_title(const arguments *given, char *title, problem *found)
{
    spelling composed;

    if (!arguments_have(given, FIELD_TITLE) || !name_is_visible(given->values[FIELD_TITLE].text))
        return true;
    if (!name_compose(given->values[FIELD_TITLE].text, &composed) ||
        composed.characters > CHALLENGE_TITLE_CHARACTERS)
        return problem_invalid(found, "title", "title must be up to %d characters, as NFC.",
                               CHALLENGE_TITLE_CHARACTERS);
    memcpy(title, composed.text, strlen(composed.text) + 1);
    return true;
}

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
                                     made->is_race ? RACE_SECONDS : CALENDAR_DAY_MS / 1000);
    return read_board(given, made, found) && read_title(given, made->title, found);
}

bool handle_new_challenge(exchange *ex, const arguments *given, problem *found)
{
    bool is_rematch = arguments_have(given, FIELD_AFTER);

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
