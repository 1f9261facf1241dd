#include "damage.h"

#include "game/history.h"
#include "store/inspection.h"
#include "tables/rebuild.h"

#include <inttypes.h>
#include <stdio.h>

/* `salvaged` is NULL in a check. */
static sql_state read_history(sql *salvaged, const id *game, const void *bytes, size_t size)
{
    snapshot *played = NULL;
    ms_error error = history_read(bytes, size, &played, NULL);

    if (salvaged && !error)
        rebuild_from_game(salvaged, game, played);
    snapshot_release(played);
    if (error == MS_ERR_MEMORY)
        return SQL_UNAVAILABLE;
    return error ? SQL_DAMAGED : SQL_OK;
}

static sql_state check_history(sql *db, const id *game, const void *bytes, size_t size)
{
    (void)db;
    return read_history(NULL, game, bytes, size);
}

/* main() checks standard output at the end. */
static void print_fault(const id *game, const char *fault)
{
    char watch_id[ID_TEXT_LENGTH + 1] = "";

    if (game)
        id_format(game, watch_id);
    (void)printf("%s%s%s\n", fault, game ? ": " : "", watch_id);
}

static void print_summary(const char *done, const store_inspector *told)
{
    (void)printf("games %s: %" PRId64 "; faults found: %" PRId64 "\n", done, told->sound_games,
                 told->faults);
}

bool damage_check(const char *location, bool *is_damaged, failure *why)
{
    store_inspector told = {.read_history = check_history, .report = print_fault};

    if (!store_check(location, &told, why))
        return false;
    print_summary("readable", &told);
    *is_damaged = told.faults > 0;
    return true;
}

bool damage_salvage(const char *location, const char *to, failure *why)
{
    store_inspector told = {
        .read_history = read_history,
        .report = print_fault,
        .rebuild = rebuild_derived_data,
    };

    if (!store_salvage(location, to, &told, why))
        return false;
    print_summary("saved", &told);
    return true;
}
