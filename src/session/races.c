/*
 * The hubs, their readers, and the one thread that keeps them up to date. A move only sets a flag
 * on its hub, so racers never pay for their spectators. The thread sleeps while no race is
 * followed.
 */
#include "session/races.h"

#include "base/clock.h"
#include "session/hub.h"
#include "session/internal.h"

#include <stdlib.h>
#include <time.h>

enum {
    TICK_MS = 20,
    NEWS_PAUSE_MS = 255, /* so that no second holds five */
    BUCKETS = 1024,
};

typedef struct races {
    pthread_t ticker;
    pthread_mutex_t lock; /* of all that follows; never held for long */
    pthread_cond_t has_work;
    bool is_stopping;
    LIST_OF(hub) hubs; /* only the ticker removes any */
    hub *buckets[BUCKETS];
    uint64_t hub_count, reader_count, updates;
} races;

/* The link that points to the race's hub, or to NULL at the end of its bucket. */
static hub **find_hub(races *all, const id *race)
{
    hub **at = &all->buckets[id_hash(race) % BUCKETS];

    while (*at && !id_equal(&(*at)->race, race))
        at = &(*at)->next_in_bucket;
    return at;
}

/* ---- The ticker ---- */

static bool are_alike(const buffer *a, const buffer *b)
{
    return a->size == b->size && memcmp(a->data, b->data, a->size) == 0;
}

/* Wakes every reader if `described` is news, and otherwise the new ones. Takes its memory. */
static void tell_readers(races *all, hub *self, buffer *described, int64_t now_ms)
{
    pthread_mutex_lock(&all->lock);
    bool is_news = !described->failed && !are_alike(described, &self->description);

    if (is_news) {
        buffer_free(&self->description);
        self->description = *described;
        *described = (buffer){0};
        all->updates++;
    }
    LIST_FOR_EACH (race_reader, each, &self->readers, link) {
        if (described->failed ||
            (each->first_look ? each->first_look > self->looks_taken : !is_news))
            continue;
        each->first_look = 0;
        each->has_news = true;
        each->wake(each);
        self->told_ms = now_ms;
    }
    pthread_mutex_unlock(&all->lock);
    buffer_free(described);
}

static void end_hub(races *all, hub *self)
{
    pthread_mutex_lock(&all->lock);
    self->has_ended = true;
    LIST_FOR_EACH (race_reader, each, &self->readers, link)
        each->wake(each);
    pthread_mutex_unlock(&all->lock);
}

static void update_hub(races *all, hub *self)
{
    int64_t now_ms = clock_now_ms();
    buffer described = {0};

    hub_refresh(self, now_ms);
    if (hub_is_over(self, now_ms)) {
        end_hub(all, self);
    } else if (self->has_changed && now_ms - self->told_ms >= NEWS_PAUSE_MS &&
               hub_is_ready(self, now_ms)) {
        hub_describe(self, now_ms, &described);
        tell_readers(all, self, &described, now_ms);
    }
}

/* The lock is held, but for while each hub is worked on. */
static void tick(races *all)
{
    for (hub *each = all->hubs.first, *next; each; each = next) {
        bool is_followed = each->readers.first && !each->has_ended;
        bool is_spent = !each->readers.first && each->look_state != LOOK_QUEUED;

        next = each->link.next;
        if (is_spent) {
            LIST_REMOVE(&all->hubs, each, link);
            *find_hub(all, &each->race) = each->next_in_bucket;
            all->hub_count--;
        }
        pthread_mutex_unlock(&all->lock);
        if (is_spent)
            hub_free(each);
        else if (is_followed)
            update_hub(all, each);
        pthread_mutex_lock(&all->lock);
    }
}

static void *run_ticker(void *argument)
{
    races *all = argument;

    (void)pthread_setname_np(pthread_self(), "races");
    pthread_mutex_lock(&all->lock);
    while (all->hubs.first || !all->is_stopping) {
        if (!all->hubs.first) {
            pthread_cond_wait(&all->has_work, &all->lock);
            continue;
        }
        tick(all);
        pthread_mutex_unlock(&all->lock);
        (void)nanosleep(&(struct timespec){.tv_nsec = TICK_MS * 1000000L}, NULL);
        pthread_mutex_lock(&all->lock);
    }
    pthread_mutex_unlock(&all->lock);
    return NULL;
}

races *races_start(failure *why)
{
    races *all = malloc(sizeof *all);

    if (!all) {
        failure_set(why, "out of memory");
        return NULL;
    }
    *all = (races){.lock = PTHREAD_MUTEX_INITIALIZER, .has_work = PTHREAD_COND_INITIALIZER};

    int error = pthread_create(&all->ticker, NULL, run_ticker, all);
    if (error == 0)
        return all;
    failure_set(why, "cannot start a thread: %s", strerror(error));
    free(all);
    return NULL;
}

void races_stop(races *all)
{
    pthread_mutex_lock(&all->lock);
    all->is_stopping = true;
    pthread_cond_signal(&all->has_work);
    pthread_mutex_unlock(&all->lock);
    pthread_join(all->ticker, NULL);
}

void races_free(races *all)
{
    pthread_cond_destroy(&all->has_work);
    pthread_mutex_destroy(&all->lock);
    free(all);
}

/* ---- Readers ---- */

static hub *open_hub(races *all, sessions *games, const race_reader *first)
{
    hub **at = find_hub(all, &first->race);

    if (!*at && (*at = malloc(sizeof(hub)))) {
        **at = (hub){.race = first->race, .games = games, .describe = first->describe};
        LIST_APPEND(&all->hubs, *at, link);
        all->hub_count++;
        pthread_cond_signal(&all->has_work);
    }
    return *at;
}

void race_reader_start(race_reader *reader, sessions *games)
{
    races *all = games->races;

    pthread_mutex_lock(&all->lock);
    reader->among = all;
    reader->hub = open_hub(all, games, reader);
    if (reader->hub) {
        LIST_APPEND(&reader->hub->readers, reader, link);
        all->reader_count++;
        /* Its first news is no older than its request. */
        reader->first_look = reader->hub->looks_begun + 1;
        reader->hub->is_stale = true;
    }
    pthread_mutex_unlock(&all->lock);
}

void race_reader_stop(race_reader *reader)
{
    races *all = reader->among;

    pthread_mutex_lock(&all->lock);
    if (reader->hub) {
        LIST_REMOVE(&reader->hub->readers, reader, link);
        all->reader_count--;
    }
    pthread_mutex_unlock(&all->lock);
}

bool race_reader_take_news(race_reader *reader, buffer *out)
{
    pthread_mutex_lock(&reader->among->lock);
    bool goes_on = reader->hub && !reader->hub->has_ended;

    if (reader->hub && reader->has_news)
        buffer_add(out, reader->hub->description.data, reader->hub->description.size);
    reader->has_news = false;
    pthread_mutex_unlock(&reader->among->lock);
    return goes_on;
}

/* ---- Notices ---- */

bool races_note_change(races *all, const id *race)
{
    pthread_mutex_lock(&all->lock);
    hub *changed = *find_hub(all, race);

    if (changed)
        changed->is_stale = true;
    pthread_mutex_unlock(&all->lock);
    return changed != NULL;
}

void races_announce(sessions *games, const id *race)
{
    races_note_change(games->races, race);
    store_announce(games->db, race);
}

void races_add_metrics(races *all, buffer *out)
{
    pthread_mutex_lock(&all->lock);
    metrics_add_gauge(out, "races_followed", "Races whose events are being read.", all->hub_count);
    metrics_add_gauge(out, "race_readers", "Streams of races' events.", all->reader_count);
    metrics_add_counter(out, "race_updates_total",
                        "Changes of races, each written once for all its readers.", all->updates);
    pthread_mutex_unlock(&all->lock);
}
