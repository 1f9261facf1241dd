#include "bench/full_lists.h"

#include "support/suite.h"

#include <stdio.h>
#include <stdlib.h>

rig *full_lists_open(const char *db)
{
    return rig_open((rig_options){
        .location = db, .max_games = 1000000, .max_bytes = 1 << 30, .max_records = FULL_LIST});
}

void full_lists_fill(rig *stored, size_t difficulties, int64_t fastest_ms)
{
    test_commit *wins = allocated(calloc(FULL_LIST, sizeof *wins));
    record *entries = allocated(calloc(FULL_LIST, sizeof *entries));
    unsigned seed = 1;

    for (size_t list = 0; list < difficulties && ms_difficulty_at(list); list++) {
        for (int i = 0; i < FULL_LIST; i++) {
            int game = (int)list * FULL_LIST + i;

            entries[i] = rig_record(game, fastest_ms + rand_r(&seed) % MINUTE_MS, "x");
            entries[i].category.difficulty = ms_difficulty_at(list);
            if (i % 100 > 0)
                (void)snprintf(entries[i].player, sizeof entries[i].player, "player %d", i % 100);
            wins[i] = rig_change(game, 0, "a history that nobody loads");
            wins[i].ended = true;
            wins[i].record = &entries[i];
        }
        rig_commit_all(stored, wins, FULL_LIST);
        require(wins[FULL_LIST - 1].record_rank > 0, "the list was not filled");
    }
    free(entries);
    free(wins);
}

void full_lists_restart_with(test_daemon *server, int64_t fastest_ms)
{
    daemon_terminate(server);

    rig *stored = full_lists_open(server->db);
    full_lists_fill(stored, SIZE_MAX, fastest_ms);
    rig_close(stored);
    daemon_restart(server);
}
