#include "support/rig.h"

#include "base/clock.h"
#include "base/container.h"
#include "support/database.h"
#include "support/metric.h"
#include "support/suite.h"

#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>

/* Any request, with a way to wait for it. */
typedef struct awaited {
    union {
        store_request request;
        store_commit commit;
        store_load load;
        store_task task;
    };
    rig *test;
    rig_work *work;
    void *context;
    sem_t answered;
} awaited;

static void answer(store_request *request)
{
    sem_post(&CONTAINER_OF(request, awaited, request)->answered);
}

static awaited *prepare(awaited *call)
{
    call->request.done = answer;
    sem_init(&call->answered, 0, 0);
    return call;
}

static store_result await(awaited *call)
{
    while (sem_wait(&call->answered) != 0)
        continue;
    sem_destroy(&call->answered);
    return call->request.result;
}

id rig_id(int game)
{
    id made = {0};
    uint64_t scattered = (uint64_t)game * 0x9e3779b97f4a7c15;

    memcpy(made.bytes, &scattered, sizeof scattered);
    memcpy(made.bytes + sizeof scattered, &game, sizeof game);
    return made;
}

int rig_number(const id *game)
{
    int number;

    memcpy(&number, game->bytes + sizeof(uint64_t), sizeof number);
    return number;
}

static void changed(void *context, const id *game)
{
    rig *test = context;

    if (!game)
        test->general_notices++;
    else if (rig_number(game) >= 0 && rig_number(game) < RIG_GAMES)
        test->notices[rig_number(game)]++;
}

static bool release(void *context, const id *game)
{
    rig *test = context;

    if (rig_number(game) < test->games_in_use)
        return false;
    changed(context, game);
    return true;
}

static rig_options with_defaults(rig_options options)
{
    options.game_ttl_ms = options.game_ttl_ms ? options.game_ttl_ms : DAY_MS;
    options.max_games = options.max_games ? options.max_games : INT32_MAX;
    options.max_bytes = options.max_bytes ? options.max_bytes : INT32_MAX;
    options.max_records = options.max_records ? options.max_records : 10000;
    return options;
}

store_options rig_store_options(rig_options options)
{
    return (store_options){
        .location = options.location,
        .sync_full = options.sync_full,
        .game_ttl_ms = options.game_ttl_ms,
        .max_games = options.max_games,
        .max_bytes = options.max_bytes,
    };
}

static void cut_records(void *context, sql *db)
{
    records_cut(db, ((rig *)context)->options.max_records);
}

void rig_reopen(rig *test)
{
    store_options options = rig_store_options(test->options);
    store_listener listener = {
        .context = test, .prepare = cut_records, .release = release, .changed = changed};
    failure why;

    if (test->db)
        store_close(test->db);
    test->db = store_open(&options, &listener, &why);
    require(test->db, "the store did not open: %s", why.text);
}

rig *rig_open(rig_options options)
{
    rig *test = allocated(calloc(1, sizeof *test));

    scratch_folder(test->folder);
    test->owns_database = !options.location;
    if (test->owns_database)
        database_create(test->folder, test->location);
    else
        (void)snprintf(test->location, sizeof test->location, "%s", options.location);
    test->options = with_defaults(options);
    test->options.location = test->location;
    rig_reopen(test);
    return test;
}

void rig_close(rig *test)
{
    if (test->db)
        store_close(test->db);
    if (test->owns_database)
        database_drop(test->location);
    free(test);
}

failure rig_refusal(const char *location)
{
    store_options options = rig_store_options(with_defaults((rig_options){.location = location}));
    failure why;

    require(!store_open(&options, &(store_listener){0}, &why), "%s opened", location);
    return why;
}

test_commit rig_change(int game, uint32_t revision, const char *text)
{
    return (test_commit){.game = rig_id(game),
                         .revision = revision,
                         .bytes = text,
                         .size = strlen(text),
                         .active_ms = clock_now_ms(),
                         .moves = (int)revision};
}

static void write_also(store_commit *commit, sql *db)
{
    awaited *call = CONTAINER_OF(commit, awaited, commit);
    test_commit *wanted = call->context;

    if (wanted->record)
        wanted->record_rank = records_enter(db, wanted->record, call->test->options.max_records);
    if (wanted->record_player)
        records_rename(db, &wanted->game, wanted->record_player);
    if (wanted->statement)
        sql_script(db, wanted->statement);
}

void rig_commit_all(rig *test, test_commit *commits, size_t count)
{
    awaited *calls = allocated(calloc(count, sizeof *calls));

    for (size_t i = 0; i < count; i++) {
        test_commit *wanted = &commits[i];

        calls[i] = (awaited){.test = test, .context = wanted};
        calls[i].commit = (store_commit){
            .game = wanted->game,
            .revision = wanted->revision,
            .bytes = wanted->bytes,
            .size = wanted->size,
            .active_ms = wanted->active_ms,
            .moves = wanted->moves,
            .ended = wanted->ended,
            .also =
                wanted->record || wanted->record_player || wanted->statement ? write_also : NULL,
        };
        store_queue_commit(test->db, &prepare(&calls[i])->commit);
    }
    for (size_t i = 0; i < count; i++)
        commits[i].result = await(&calls[i]);
    free(calls);
}

store_result rig_commit(rig *test, test_commit *commit)
{
    rig_commit_all(test, commit, 1);
    return commit->result;
}

store_result rig_append(rig *test, int game, uint32_t revision, const char *text)
{
    test_commit commit = rig_change(game, revision, text);

    return rig_commit(test, &commit);
}

store_result rig_create(rig *test, int game, int64_t age_ms, int moves, bool ended)
{
    test_commit commit = rig_change(game, 0, "setup");

    commit.active_ms -= age_ms;
    commit.moves = moves;
    commit.ended = ended;
    return rig_commit(test, &commit);
}

record rig_record(int game, int64_t time_ms, const char *player)
{
    record entry = {.game = rig_id(game),
                    .category.difficulty = ms_difficulty_find("easy"),
                    .time_ms = time_ms,
                    .date_ms = game};

    (void)snprintf(entry.player, sizeof entry.player, "%s", player);
    return entry;
}

int rig_win(rig *test, record entry)
{
    int game = rig_number(&entry.game);
    test_commit win = rig_change(game, 1, " win");

    win.ended = true;
    win.record = &entry;
    ck_assert_int_eq(rig_create(test, game, 0, 0, false), STORE_OK);
    ck_assert_int_eq(rig_commit(test, &win), STORE_OK);
    return win.record_rank;
}

store_result rig_load(rig *test, store_load *load)
{
    awaited call = {.load = *load};

    store_queue_load(test->db, &prepare(&call)->load);
    await(&call);
    *load = call.load;
    return load->request.result;
}

static void run_work(store_task *task, sql *db)
{
    awaited *call = CONTAINER_OF(task, awaited, task);

    call->work(db, call->context);
}

store_result rig_run(rig *test, bool writes, rig_work *work, void *context)
{
    awaited call = {.task = {.writes = writes, .run = run_work}, .work = work, .context = context};

    store_queue_task(test->db, &prepare(&call)->task);
    return await(&call);
}

static void list(sql *db, void *context)
{
    test_listing *listing = context;
    record_filter filter = {.player = {listing->player, listing->player},
                            .max_hints = listing->max_hints,
                            .limit = listing->limit,
                            .offset = listing->offset};
    buffer page = {0};

    for (size_t i = 0; i < listing->difficulty_count; i++) {
        category listed = {ms_difficulty_find(listing->difficulties[i]), listing->no_guess};

        listing->total += records_list(db, listed, &filter, &page);
    }
    listing->records = (record *)(void *)page.data;
    listing->count = page.size / sizeof(record);
}

store_result rig_list(rig *test, test_listing *listing)
{
    listing->records = NULL;
    listing->total = 0;
    return rig_run(test, false, list, listing);
}

static void remove_records(sql *db, void *context)
{
    const test_removal *removal = context;

    if (removal->player)
        records_remove_player(db, (player_names){removal->player, removal->player},
                              (record_scope){0});
    else
        records_remove_game(db, &removal->game);
}

store_result rig_remove(rig *test, test_removal *removal)
{
    return rig_run(test, true, remove_records, removal);
}

bool rig_has(rig *test, int game)
{
    store_load load = {.game = rig_id(game)};
    store_result result = rig_load(test, &load);

    require(result == STORE_OK || result == STORE_NOT_FOUND, "loading %d gave %d", game, result);
    buffer_free(&load.bytes);
    return result == STORE_OK;
}

void rig_expect(rig *test, int game, uint32_t revision, const char *history)
{
    store_load load = {.game = rig_id(game)};
    store_result result = rig_load(test, &load);

    require(result == STORE_OK, "loading %d gave %d", game, result);
    require(load.revision == revision && strcmp(buffer_text(&load.bytes), history) == 0,
            "game %d is '%.200s' at %u, not '%.200s' at %u", game, load.bytes.data, load.revision,
            history, revision);
    buffer_free(&load.bytes);
}

void rig_expect_listing(rig *test, test_listing listing, const char *expected)
{
    static const char *const easy[] = {"easy"};
    buffer text = {0};

    if (!listing.difficulties) {
        listing.difficulties = easy;
        listing.difficulty_count = 1;
    }
    listing.limit = listing.limit ? listing.limit : 10;
    ck_assert_int_eq(rig_list(test, &listing), STORE_OK);
    buffer_add_format(&text, "%d:", (int)listing.total);
    for (size_t i = 0; i < listing.count; i++)
        buffer_add_format(&text, " %d=%d", listing.records[i].rank,
                          rig_number(&listing.records[i].game));
    ck_assert_str_eq(buffer_text(&text), expected);
    buffer_free(&text);
    free(listing.records);
}

int64_t rig_metric(const rig *test, const char *sample)
{
    buffer text = {0};

    store_add_metrics(test->db, &text);

    int64_t value = metric_find(buffer_text(&text), sample);
    buffer_free(&text);
    return value;
}
