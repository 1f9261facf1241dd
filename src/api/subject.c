#include "api/subject.h"

#include "api/access.h"

static bool refuse_unknown(const subject *wanted, problem *found)
{
    if (wanted->named_by == FIELD_COUNT)
        return access_demand_token(found); /* it has been erased since its token was looked up */

    const char *name = field_name(wanted->named_by);
    return problem_set(found, PROBLEM_UNKNOWN_ACCOUNT, name, "No account has this %s.",
                       wanted->named_by == FIELD_NAME ? name : "accountId");
}

bool subject_read_id(subject *wanted, field which, const arguments *given, problem *found)
{
    span text = given->values[which].text;

    wanted->named_by = which;
    return id_parse(text.text, text.length, &wanted->id) ||
           problem_set(
               found, PROBLEM_UNKNOWN_ACCOUNT, field_name(which),
               "%s is not a UUID. Send an account's id, as POST /accounts or a list gave it.",
               field_name(which));
}

bool subject_read_around(subject *wanted, const arguments *given, problem *found)
{
    return arguments_exclude(given, WITH(OFFSET), "around", found) &&
           subject_read_id(wanted, FIELD_AROUND, given, found);
}

bool subject_read(subject *wanted, const exchange *ex, field_set fields, const arguments *given,
                  problem *found)
{
    field_set naming = given->given & fields;

    if (naming & WITH(ACCOUNT_ID))
        return arguments_exclude(given, naming & WITH(NAME), "accountId", found) &&
               subject_read_id(wanted, FIELD_ACCOUNT_ID, given, found);
    if (naming & WITH(NAME)) {
        wanted->named_by = FIELD_NAME;
        return name_fold(given->values[FIELD_NAME].text, &wanted->folded_name) ||
               refuse_unknown(wanted, found);
    }
    if (!ex->caller)
        return problem_set(found, PROBLEM_UNKNOWN_TOKEN, NULL,
                           "Give an accountId, or send an account's token, as "
                           "\"Authorization: Bearer msa_…\". POST /accounts makes one.");
    wanted->named_by = FIELD_COUNT;
    wanted->id = ex->caller->account.id;
    return true;
}

bool subject_is_caller(const subject *wanted, const exchange *ex)
{
    return ex->caller && id_equal(&wanted->id, &ex->caller->account.id);
}

bool subject_read_own(subject *wanted, const exchange *ex, const arguments *given, problem *found)
{
    if (access_is_admin(ex->service, ex->request))
        return arguments_require_all(given, WITH(ACCOUNT_ID), found) &&
               subject_read_id(wanted, FIELD_ACCOUNT_ID, given, found);
    if (!ex->caller)
        return access_demand_either_token(found);
    return subject_read(wanted, ex, WITH(ACCOUNT_ID), given, found) &&
           (subject_is_caller(wanted, ex) ||
            problem_set(found, PROBLEM_NOT_ALLOWED, "accountId",
                        "This is another's account. Only the admin token may name one."));
}

bool subject_find(subject *wanted, query *asked, sql *db)
{
    bool exists = wanted->named_by == FIELD_NAME
                      ? accounts_find_named(db, wanted->folded_name.text, &wanted->account)
                      : accounts_find(db, &wanted->id, &wanted->account);

    if (!exists)
        return refuse_unknown(wanted, &asked->found);
    wanted->id = wanted->account.id;
    return true;
}

bool subject_lock(subject *wanted, query *asked, sql *db)
{
    if (wanted->named_by == FIELD_NAME && !subject_find(wanted, asked, db))
        return false;
    return accounts_lock(db, &wanted->id, &wanted->account) ||
           refuse_unknown(wanted, &asked->found);
}
