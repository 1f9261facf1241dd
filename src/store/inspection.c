#include "store/inspection.h"

#include "store/backend.h"

void store_inspector_report(store_inspector *told, const id *game, const char *fault)
{
    told->faults++;
    if (told->report)
        told->report(game, fault);
}

void store_inspector_report_table(store_inspector *told, const char *table)
{
    failure fault;

    failure_set(&fault, "the table %s is damaged", table);
    store_inspector_report(told, NULL, fault.text);
}

bool store_inspector_read(store_inspector *told, sql *db, const id *game, const void *history,
                          size_t size)
{
    sql_state read = told->read_history(db, game, history, size);

    if (read == SQL_OK)
        told->sound_games++;
    else if (read == SQL_DAMAGED)
        store_inspector_report(told, game, "a game's history cannot be played through");
    else
        sql_fail(db, read, "out of memory");
    return read == SQL_OK;
}

bool store_check(const char *location, store_inspector *told, failure *why)
{
    if (!store_is_postgres_url(location))
        return sqlite_check(location, told, why);
    return postgres_check(location, told, why);
}
