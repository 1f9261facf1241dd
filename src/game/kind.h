/* What differs between the kinds of game. Each kind fills in one of these, in a file of its own. */
#ifndef GAME_KIND_H
#define GAME_KIND_H

#include "game/entry.h"
#include "game/snapshot.h"

typedef struct game_rules {
    ms_status (*status)(const snapshot *game);
    int (*version)(const snapshot *game);

    /* A history's first entry is this tag, the time and the setup. */
    int first_entry;
    void (*add_setup)(buffer *out, const snapshot *game);
    ms_error (*read_setup)(entry_reader *in, snapshot *game);

    /* Plays one of the later entries. See history_read() for `moves`. */
    ms_error (*read_entry)(entry_reader *in, snapshot *game, buffer *moves);
} game_rules;

extern const game_rules minesweeper_rules, number_rules;
extern const game_rules *const game_kinds[GAME_KINDS];

/* Reads no more of a setup than the size of its board. */
int minesweeper_read_cells(entry_reader *in);

#endif
