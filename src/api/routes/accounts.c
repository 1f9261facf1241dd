/* An account's life: making it, reading it, renaming it, replacing its token and erasing it. */
#include "api/access.h"
#include "api/reply/render_account.h"
#include "api/subject.h"
#include "base/clock.h"
#include "base/log.h"
#include "tables/membership.h"
#include "tables/records.h"

typedef struct account_query {
    query query;
    subject subject;
    spelling name, folded_name; /* to be given; both empty for none */
    token token;                /* a new one */
    bool has_more_games;        /* to erase */
    bool is_overdrawn;
} account_query;

static bool read_name(account_query *asked, const arguments *given, problem *found)
{
    span name = given->values[FIELD_NAME].text;

    if (!name_is_visible(name))
        return problem_invalid(found, "name", "name needs a character that can be seen.");
    if (name_mixes_scripts(name))
        return problem_invalid(
            found, "name",
            "A word of name mixes Latin with Cyrillic or Greek letters, which "
            "look alike. Use one alphabet, or put a space or a dash between them.");
    if (!name_compose(name, &asked->name) || asked->name.characters > ACCOUNT_NAME_CHARACTERS ||
        !name_fold(name, &asked->folded_name) || asked->folded_name.characters == 0)
        return problem_invalid(found, "name", "name must have 1 to %d characters.",
                               ACCOUNT_NAME_CHARACTERS);
    return true;
}

static bool refuse_taken_name(problem *found)
{
    return problem_set(found, PROBLEM_NAME_TAKEN, "name",
                       "Another account has this name, or one that reads the same.");
}

/* ---- Making ---- */

static void create(query *base, sql *db)
{
    account_query *asked = (account_query *)base;
    const api *service = base->ex->service;
    account made = asked->subject.account;
    id digest = token_digest(&asked->token);

    /* The name comes first, so that no account is erased to make room for one that is refused. */
    if (!accounts_claim_name(db, &made.id, asked->folded_name.text)) {
        refuse_taken_name(&base->found);
    } else if (!membership_make_room(db, service->options.max_accounts,
                                     store_trusted_now_ms(sessions_store(service->games)))) {
        accounts_release_name(db, asked->folded_name.text);
        problem_set(&base->found, PROBLEM_NO_ROOM_FOR_ACCOUNT, NULL,
                    "The server is at --max-accounts, and all of them are in use.");
    } else {
        accounts_add(db, &made, &digest);
        accounts_set_name(db, &made, asked->name.text, asked->folded_name.text);
        render_account(&base->body, db, &made, &asked->token);
    }
}

/* The admin makes a whole class's accounts from one address, so is not counted. */
static void write_if_allowed(account_query *asked, query_work *work, query_step *then)
{
    exchange *ex = asked->query.ex;

    if (access_is_admin(ex->service, ex->request) || http_charge_registration(ex->request))
        query_write(&asked->query, work, then);
    else
        exchange_free(ex);
}

bool handle_new_account(exchange *ex, const arguments *given, problem *found)
{
    if (ex->service->options.accounts == ACCOUNTS_BY_ADMIN &&
        !access_is_admin(ex->service, ex->request))
        return problem_set(found, PROBLEM_NOT_ALLOWED, NULL,
                           "On this server only the admin token makes accounts. Ask its operator.");

    account_query *asked = query_new(ex, sizeof *asked, found);
    if (!asked || (arguments_have(given, FIELD_NAME) && !read_name(asked, given, found)))
        return false;

    account *made = &asked->subject.account;
    made->is_bot = arguments_number(given, FIELD_BOT, false);
    made->created_ms = clock_now_ms();
    if (!id_generate(&made->id) || !token_generate(&asked->token))
        return problem_no_randomness(found);
    write_if_allowed(asked, create, query_reply);
    return true;
}

/* ---- Reading ---- */

static void show(query *base, sql *db)
{
    account_query *asked = (account_query *)base;

    if (subject_find(&asked->subject, base, db))
        render_account(&base->body, db, &asked->subject.account, NULL);
}

bool handle_account(exchange *ex, const arguments *given, problem *found)
{
    account_query *asked = query_new(ex, sizeof *asked, found);

    if (!asked || !subject_read(&asked->subject, ex, WITH(ACCOUNT_ID) | WITH(NAME), given, found))
        return false;
    query_read(&asked->query, show, query_reply);
    return true;
}

/* ---- Renaming ---- */

static void give_name(query *base, sql *db)
{
    account_query *asked = (account_query *)base;
    account *named = &asked->subject.account;

    /* It rewrites all the account's records, and is paid for only afterwards. */
    asked->is_overdrawn =
        http_is_overdrawn(base->ex->request) && records_exist_for(db, &asked->subject.id);
    if (asked->is_overdrawn || !subject_lock(&asked->subject, base, db))
        return;
    if (membership_rename(db, named, asked->name.text, asked->folded_name.text))
        render_account(&base->body, db, named, NULL);
    else
        refuse_taken_name(&base->found);
}

static void after_naming(query *base)
{
    if (((account_query *)base)->is_overdrawn)
        exchange_refuse_overdrawn(base->ex);
    else
        query_reply(base);
}

bool handle_rename_account(exchange *ex, const arguments *given, problem *found)
{
    account_query *asked = query_new(ex, sizeof *asked, found);

    if (!asked || !subject_read(&asked->subject, ex, 0, given, found) ||
        !read_name(asked, given, found))
        return false;
    write_if_allowed(asked, give_name, after_naming);
    return true;
}

/* ---- A new token ---- */

static void log_if_by_admin(const account_query *asked, const char *message)
{
    char account_id[ID_TEXT_LENGTH + 1];

    id_format(&asked->subject.id, account_id);
    if (!asked->query.ex->caller)
        log_event(LOG_LEVEL_INFO, message, LOG_TEXT("accountId", account_id));
}

static void offer_token(query *base, sql *db)
{
    account_query *asked = (account_query *)base;
    id digest = token_digest(&asked->token);

    if (!subject_lock(&asked->subject, base, db))
        return;
    /* Or a device that has just been signed out could keep a way in. */
    if (base->ex->caller && !access_confirm(base->ex->caller, db, &base->found))
        return;
    accounts_offer_token(db, &asked->subject.id, &digest);
    render_account(&base->body, db, &asked->subject.account, &asked->token);
}

static void after_offer(query *base)
{
    log_if_by_admin((account_query *)base, "the admin gave an account a new token");
    query_reply(base);
}

bool handle_new_token(exchange *ex, const arguments *given, problem *found)
{
    account_query *asked = query_new(ex, sizeof *asked, found);

    if (!asked || !subject_read_own(&asked->subject, ex, given, found))
        return false;
    if (!token_generate(&asked->token))
        return problem_no_randomness(found);
    query_write(&asked->query, offer_token, after_offer);
    return true;
}

/* ---- Erasing ---- */

static void erase(query *base, sql *db)
{
    account_query *asked = (account_query *)base;

    if (subject_lock(&asked->subject, base, db))
        membership_erase(db, &asked->subject.account);
}

static void discard_games(query *base, sql *db)
{
    account_query *asked = (account_query *)base;

    asked->has_more_games =
        membership_discard_games(db, &asked->subject.id, &base->task.removed_games);
}

/* If this fails or the server stops, upkeep removes the rest. */
static void go_on_discarding(query *base)
{
    problem found = {0};

    if (!((account_query *)base)->has_more_games) {
        query_reply(base);
    } else if (!http_is_stopping(base->ex->request)) {
        query_write(base, discard_games, go_on_discarding);
    } else {
        problem_set(&found, PROBLEM_SERVER_BUSY, NULL,
                    "The account has been erased, but this server is stopping. The rest of its "
                    "games are removed as soon as a server runs.");
        exchange_refuse(base->ex, &found);
    }
}

static void after_erasing(query *base)
{
    log_if_by_admin((account_query *)base, "the admin erased an account");
    query_write(base, discard_games, go_on_discarding);
}

bool handle_erase_account(exchange *ex, const arguments *given, problem *found)
{
    account_query *asked = query_new(ex, sizeof *asked, found);

    if (!asked || !subject_read_own(&asked->subject, ex, given, found))
        return false;
    query_write(&asked->query, erase, after_erasing);
    return true;
}
