#include "session/hub.h"

#include "base/container.h"
#include "session/watcher.h"

#include <stdlib.h>

enum {
    /* A hundred racers who begin together cost a few looks, and not a hundred. */
    LOOK_PAUSE_MS = 100,
    /* For what no notice tells of: a renaming, a ban, an erasure, or a replica's death. */
    LOOK_ANYWAY_MS = 2000,
    /* How long the last description waits for the attempts that the close has ended. */
    SETTLING_MS = 2000,
};

typedef struct racer {
    watcher reader;
    hub *of;
    LIST_LINK(racer) link;
    snapshot *game; /* as last seen, or NULL */
    bool is_over;   /* no more news will come */
} racer;

void races_show_progress(entry *row, const snapshot *game)
{
    row->progress = game ? snapshot_state(game, game->active_ms).progress : 0;
    row->progress_sum += row->progress;
}

static entry *rows_of(const buffer *rows, size_t *count)
{
    *count = rows->size / sizeof(entry);
    return (entry *)(void *)rows->data;
}

/* ---- The games in play ---- */

static void wake_hub(watcher *reader)
{
    CONTAINER_OF(reader, racer, reader)->of->has_moves = true;
}

static racer *find_racer(const hub *self, const id *game)
{
    LIST_FOR_EACH (racer, each, &self->racers, link) {
        if (id_equal(&each->reader.game, game))
            return each;
    }
    return NULL;
}

/* Without the memory for it, the next look tries again. */
static void add_racer(hub *self, const id *game)
{
    racer *added = malloc(sizeof *added);

    if (!added)
        return;
    *added = (racer){.reader = {.game = *game, .wake = wake_hub}, .of = self};
    LIST_APPEND(&self->racers, added, link);
    watcher_start(&added->reader, self->games, NULL);
}

static void remove_racer(hub *self, racer *removed)
{
    LIST_REMOVE(&self->racers, removed, link);
    watcher_stop(&removed->reader);
    snapshot_release(removed->game);
    free(removed);
}

/* Whether the rows have this game in play; or any game, if it is NULL. */
static bool is_in_play(const hub *self, const id *game)
{
    size_t count;
    const entry *rows = rows_of(&self->known.rows, &count);

    for (size_t i = 0; i < count; i++) {
        if (entry_is_in_play(&rows[i]) && (!game || id_equal(&rows[i].game, game)))
            return true;
    }
    return false;
}

static void match_racers_to_rows(hub *self)
{
    size_t count;
    const entry *rows = rows_of(&self->known.rows, &count);

    for (racer *each = self->racers.first, *next; each; each = next) {
        bool was_dismissed = each->is_over && !(each->game && snapshot_has_ended(each->game));

        next = each->link.next;
        if (was_dismissed || !is_in_play(self, &each->reader.game))
            remove_racer(self, each);
    }
    for (size_t i = 0; i < count; i++) {
        if (entry_is_in_play(&rows[i]) && !find_racer(self, &rows[i].game))
            add_racer(self, &rows[i].game);
    }
}

static void take_moves(hub *self)
{
    LIST_FOR_EACH (racer, each, &self->racers, link) {
        snapshot *news;

        while (!each->is_over && (news = watcher_take_news(&each->reader, &each->is_over))) {
            snapshot_release(each->game);
            each->game = news;
            self->has_changed = true;
        }
    }
}

/* ---- The tables ---- */

static void look(store_task *task, sql *db)
{
    hub *self = CONTAINER_OF(task, hub, look);
    race_rows *looked = &self->looked;

    buffer_free(&looked->rows);
    looked->exists = challenges_find(db, &self->race, &looked->race);
    if (looked->exists)
        standings_list(db, (standings){.of = &looked->race}, 0, RACE_MOST_ENTRANTS, &looked->rows);
}

static void on_looked(store_request *request)
{
    CONTAINER_OF(request, hub, look.request)->look_state = LOOK_DONE;
}

static void begin_look(hub *self, int64_t now_ms)
{
    self->is_stale = false;
    self->looks_begun++;
    self->looked_ms = now_ms;
    self->look_state = LOOK_QUEUED;
    self->look = (store_task){.request.done = on_looked, .run = look};
    store_queue_task(sessions_store(self->games), &self->look);
}

static void take_look(hub *self)
{
    self->look_state = LOOK_IDLE;
    if (self->look.request.result != STORE_OK)
        return;
    buffer_free(&self->known.rows);
    self->known = self->looked;
    self->looked.rows = (buffer){0};
    self->looks_taken = self->looks_begun;
    self->has_changed = true;
    match_racers_to_rows(self);
}

void hub_refresh(hub *self, int64_t now_ms)
{
    if (self->look_state == LOOK_DONE)
        take_look(self);
    if (atomic_exchange(&self->has_moves, false))
        take_moves(self);
    if (self->known.exists && self->phase != challenge_phase_at(&self->known.race, now_ms)) {
        self->phase = challenge_phase_at(&self->known.race, now_ms);
        self->has_changed = true;
    }
    if (self->look_state == LOOK_IDLE &&
        now_ms - self->looked_ms >= (self->is_stale ? LOOK_PAUSE_MS : LOOK_ANYWAY_MS))
        begin_look(self, now_ms);
}

/* ---- Describing ---- */

bool hub_is_ready(const hub *self, int64_t now_ms)
{
    if (!self->known.exists)
        return false;
    if (self->phase == PHASE_CLOSED)
        return !is_in_play(self, NULL) || now_ms >= self->known.race.closes_ms + SETTLING_MS;

    /* Later on, a game not yet heard from has only just begun, and holds up nobody's news. */
    LIST_FOR_EACH (racer, each, &self->racers, link) {
        if (self->told_ms == 0 && !each->game && !each->is_over)
            return false;
    }
    return true;
}

bool hub_is_over(const hub *self, int64_t now_ms)
{
    if (!self->known.exists)
        return self->looks_taken > 0;
    return self->told_ms > 0 && now_ms >= self->known.race.closes_ms + RACE_AFTERMATH_MS;
}

void hub_describe(hub *self, int64_t now_ms, buffer *out)
{
    buffer live = {0};
    size_t count;

    buffer_add(&live, self->known.rows.data, self->known.rows.size);
    entry *rows = rows_of(&live, &count);
    for (size_t i = 0; i < count; i++) {
        if (!entry_is_in_play(&rows[i]))
            continue;

        const racer *playing = find_racer(self, &rows[i].game);
        races_show_progress(&rows[i], playing ? playing->game : NULL);
    }
    standings_reorder(&live);
    self->describe(out, &self->known.race, &live, now_ms);
    out->failed |= live.failed;
    self->has_changed = out->failed;
    buffer_free(&live);
}

void hub_free(hub *self)
{
    for (racer *each = self->racers.first, *next; each; each = next) {
        next = each->link.next;
        remove_racer(self, each);
    }
    buffer_free(&self->looked.rows);
    buffer_free(&self->known.rows);
    buffer_free(&self->description);
    free(self);
}
