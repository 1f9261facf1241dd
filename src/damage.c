#include "damage.h"

#include "game/history.h"
#include "store/inspection.h"
#include "tables/rebuild.h"

#include <inttypes.h>
#include <stdio.h>

static sql_state read_history(const void *bytes, size_t size)
{
    snapshot *game = NULL;
    ms_error error = history_read(bytes, size, &game, NULL);

    snapshot_release(game);
    if (error == MS_ERR_MEMORY)
        return SQL_UNAVAILABLE;
    return error ? SQL_DAMAGED : SQL_OK;
}

/* main() checks standard output at the end. */
static void print_fault(const id *game, const char *fault)
{
    char watch_id[ID_TEXT_LENGTH + 1] = "";

    if (game)
        id_format(game, watch_id);
    (void)printf("%s%s%s\n", fault, game ? ": " : "", watch_id);
}

static const store_inspector inspector = {
    .read_history = read_history,
    .report = print_fault,
    .rebuild = rebuild_derived_data,
};

static void print_summary(const char *done, const store_inspector *told)
{
    (void)printf("games %s: %" PRId64 "; faults found: %" PRId64 "\n", done, told->sound_games,
                 told->faults);
}

bool damage_check(const char *location, bool *is_damaged, failure *why)
{
    store_inspector told = inspector;

    if (!store_check(location, &told, why))
        return false;
    print_summary("readable", &told);
    *is_damaged = told.faults > 0;
    return true;
}

bool damage_salvage(const char *location, const char *to, failure *why)
{
    store_inspector told = inspector;

    if (!store_salvage(location, to, &told, why))
        return false;
    print_summary("saved", &told);
    return true;
}
