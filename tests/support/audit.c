#include "support/audit.h"

#include "support/play.h"
#include "support/suite.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    PLAYERS = 8,
    SIDE = 12,
};

typedef struct known_game {
    char id[PLAY_ID_SIZE];
    bool is_number;
    bool is_in_doubt; /* a move got no clear answer, and may have been stored */
    json_t *state;    /* as last acknowledged */
    struct known_game *previous;
} known_game;

typedef struct player {
    audit *all;
    pthread_t thread;
    unsigned seed;
    client *client;
    known_game *latest;
} player;

struct audit {
    atomic_int port, moves;
    atomic_bool is_stopping;
    bool is_evicting;
    player players[PLAYERS];
};

static json_int_t version_of(const json_t *state)
{
    return json_integer_value(json_object_get(state, "version")) +
           json_integer_value(json_object_get(state, "attempts"));
}

static bool has_text(const json_t *object, const char *key, const char *text)
{
    const char *value = json_string_value(json_object_get(object, key));

    return value && strcmp(value, text) == 0;
}

static bool has_ended(const known_game *game)
{
    return has_text(game->state, "status", "won") || has_text(game->state, "status", "lost") ||
           has_text(game->state, "hint", "CORRECT 🎉");
}

static void remember(known_game *game, const reply *answer)
{
    json_decref(game->state);
    game->state = json_incref(answer->json);
}

static void compare_fields(const known_game *game, const reply *stored)
{
    const char *key;
    json_t *value;

    json_object_foreach(game->state, key, value)
    {
        const json_t *found = json_object_get(stored->json, key);

        if (strcmp(key, "elapsedMs") == 0 && !has_ended(game))
            require(json_integer_value(found) > 0 || has_text(game->state, "status", "ready") ||
                        json_integer_value(value) == 0,
                    "the clock was lost: %s", stored->body);
        else if (strcmp(key, "message") != 0 && (game->is_number || strcmp(key, "hint") != 0))
            require(json_equal(value, found), "%s was acknowledged, but %s is stored",
                    json_dumps(game->state, 0), stored->body);
    }
}

static bool has_vanished(const audit *all, const known_game *game, const reply *answer)
{
    return all->is_evicting && has_ended(game) && has_text(answer->json, "code", "unknown_game");
}

/* Checks a reply to /state against what is known. */
static void reconcile(known_game *game, const reply *stored)
{
    assert_status(stored, 200);
    if (game->is_in_doubt && version_of(stored->json) == version_of(game->state) + 1) {
        remember(game, stored);
        game->is_in_doubt = false;
    } else {
        compare_fields(game, stored);
    }
}

/* NULL stands for an outage of any kind. */
static const reply *try_request(player *self, const char *target, const char *body)
{
    const reply *answer =
        client_try(self->client, &(client_request){.target = target, .body = body});

    if (answer && answer->status <= 500)
        return answer;
    sleep_ms(5);
    client_move(self->client, self->all->port);
    return NULL;
}

static void start_game(player *self)
{
    bool is_number = rand_r(&self->seed) % 4 == 0;
    const reply *started =
        try_request(self, API "/start", is_number ? "game=number" : "rows=12&cols=12&mines=25");

    if (!started)
        return;

    known_game *game = allocated(calloc(1, sizeof *game));
    *game = (known_game){.is_number = is_number, .previous = self->latest};
    memcpy(game->id, play_adopt(self->client, started).id, sizeof game->id);
    remember(game, started);
    self->latest = game;
}

static const reply *try_move(player *self, const known_game *game)
{
    int choice = rand_r(&self->seed) % 16;
    int cell = rand_r(&self->seed) % (SIDE * SIDE);
    char body[128];
    int length =
        snprintf(body, sizeof body, "gameId=%s&version=%d", game->id, (int)version_of(game->state));

    if (game->is_number) {
        (void)snprintf(body + length, sizeof body - length, "&guess=%d", 1 + cell % 100);
        return try_request(self, API "/guess", body);
    }
    if (choice == 0 && has_text(game->state, "status", "playing") &&
        json_integer_value(json_object_get(game->state, "hintsLeft")) > 0)
        return try_request(self, API "/hint", body);
    (void)snprintf(body + length, sizeof body - length, "&row=%d&col=%d", cell / SIDE, cell % SIDE);
    return try_request(self, choice < 6 ? API "/dig" : API "/flag", body);
}

static bool try_reconcile(player *self, known_game *game)
{
    char target[128];

    (void)snprintf(target, sizeof target, API "/state?gameId=%s", game->id);
    const reply *stored = try_request(self, target, NULL);
    if (stored)
        reconcile(game, stored);
    return stored != NULL;
}

static void make_move(player *self, known_game *game)
{
    if (game->is_in_doubt && (!try_reconcile(self, game) || has_ended(game)))
        return;

    const reply *answer = try_move(self, game);
    if (!answer || (game->is_in_doubt && has_text(answer->json, "code", "version_conflict"))) {
        game->is_in_doubt = true;
        return;
    }
    assert_status(answer, 200);
    require(version_of(answer->json) == version_of(game->state) + 1, "a version was skipped");
    remember(game, answer);
    game->is_in_doubt = false;
    self->all->moves++;
}

/* A change to a game that has ended is the one that can meet its eviction. */
static void name_player(player *self, known_game *game)
{
    const reply *named =
        client_post(self->client, API "/player", "{'gameId':'%s','player':'Ada'}", game->id);

    if (has_vanished(self->all, game, named))
        return;
    assert_status(named, 200);
    remember(game, named);
}

static void *play(void *argument)
{
    player *self = argument;

    while (!self->all->is_stopping) {
        known_game *game = self->latest;

        if (game && !has_ended(game)) {
            make_move(self, game);
        } else {
            if (game && !game->is_number && self->all->is_evicting)
                name_player(self, game);
            start_game(self);
        }
        client_forget(self->client);
    }
    return NULL;
}

audit *audit_start(int port, bool evicting)
{
    audit *all = allocated(calloc(1, sizeof *all));

    all->port = port;
    all->is_evicting = evicting;
    for (unsigned i = 0; i < PLAYERS; i++) {
        player *each = &all->players[i];

        *each = (player){.all = all, .seed = i + 1, .client = client_open(port)};
        require(pthread_create(&each->thread, NULL, play, each) == 0, "cannot start a thread");
    }
    return all;
}

void audit_move(audit *players, int port)
{
    players->port = port;
}

void audit_await(audit *players, int moves)
{
    int goal = players->moves + moves;

    eventually(players->moves >= goal);
}

void audit_finish(audit *players, client *reader)
{
    players->is_stopping = true;
    for (player *each = players->players; each < players->players + PLAYERS; each++) {
        pthread_join(each->thread, NULL);
        client_close(each->client);
        for (known_game *game = each->latest, *previous; game; game = previous) {
            const reply *stored = client_get(reader, API "/state?gameId=%s", game->id);

            if (!has_vanished(players, game, stored))
                reconcile(game, stored);
            previous = game->previous;
            json_decref(game->state);
            free(game);
        }
    }
    free(players);
}
