#include "bench/crowd.h"

#include "base/id.h"
#include "bench/script.h"
#include "support/boards.h"
#include "support/member.h"

#include <stdlib.h>

#define REQUEST_LINE_END " HTTP/1.1\r\nHost: 127.0.0.1\r\n"

static const char *const action_names[] = {
    [MS_DIG] = "dig", [MS_FLAG] = "flag", [MS_CHORD] = "chord"};

struct player {
    char game_id[ID_TEXT_LENGTH + 1]; /* empty while the start is in flight */
    const script *script;
    int moves_made;
};

/* Player N keeps to connection N % LOAD_CONNECTIONS, so no game has two requests in flight. */
struct crowd {
    crowd_options options;
    ms_random random;
    int games_started;
    buffer body;
    member *accounts;            /* one for each player, or NULL */
    int turns[LOAD_CONNECTIONS]; /* the player whom each connection is serving */
    struct player players[];
};

static int pick(crowd *players, int bound)
{
    return (int)ms_random_below(&players->random, (uint32_t)bound);
}

static struct player *pick_player(crowd *players, int lane)
{
    int on_lane = (players->options.players - lane + LOAD_CONNECTIONS - 1) / LOAD_CONNECTIONS;

    players->turns[lane] = lane + LOAD_CONNECTIONS * pick(players, on_lane);
    return &players->players[players->turns[lane]];
}

/* Sends the body, and empties it. */
static void post(buffer *request, const char *route, const member *as, buffer *body)
{
    buffer_add_text(request, "POST " API "/");
    buffer_add_text(request, route);
    buffer_add_text(request, REQUEST_LINE_END);
    if (as)
        buffer_add_format(request, "Authorization: Bearer %s\r\n", as->token);
    buffer_add_text(request, "Content-Type: application/json\r\nContent-Length: ");
    buffer_add_integer(request, (int64_t)body->size);
    buffer_add_text(request, "\r\n\r\n");
    buffer_add(request, body->data, body->size);
    body->size = 0;
}

static void open_body(buffer *body, const struct player *player)
{
    buffer_add_text(body, "{\"gameId\":\"");
    buffer_add(body, player->game_id, ID_TEXT_LENGTH);
    buffer_add_char(body, '"');
}

static void close_with_cell(buffer *body, const script_move *move)
{
    buffer_add_text(body, ",\"row\":");
    buffer_add_integer(body, move->row);
    buffer_add_text(body, ",\"col\":");
    buffer_add_integer(body, move->col);
    buffer_add_char(body, '}');
}

static void post_start(crowd *players, struct player *player, buffer *request)
{
    ptrdiff_t number = player - players->players;
    bool is_ranked = players->options.is_half_ranked && number % 2 == 0;
    int game = players->games_started++;

    *player = (struct player){.script = is_ranked ? script_for_known_key(game) : script_at(game)};
    buffer_add_text(&players->body, "{\"difficulty\":\"expert\"");
    if (!is_ranked)
        buffer_add_format(&players->body, ",\"seed\":\"%d\"", player->script->seed);
    buffer_add_char(&players->body, '}');
    post(request, "start",
         is_ranked || players->options.is_owned ? &players->accounts[number] : NULL,
         &players->body);
}

static void post_move(crowd *players, struct player *player, buffer *request)
{
    const script_move *move = &player->script->moves[player->moves_made++];

    open_body(&players->body, player);
    close_with_cell(&players->body, move);
    post(request, action_names[move->action], NULL, &players->body);
}

static void post_batch(crowd *players, struct player *player, buffer *request)
{
    int count = players->options.moves_made;

    if (count == 0)
        count = 1 + pick(players, player->script->count);
    require(count <= player->script->count, "script %d is too short", player->script->seed);

    open_body(&players->body, player);
    for (; player->moves_made < count; player->moves_made++) {
        const script_move *move = &player->script->moves[player->moves_made];

        buffer_add_format(&players->body, "%s{\"action\":\"%s\"",
                          player->moves_made == 0 ? ",\"moves\":[" : ",",
                          action_names[move->action]);
        close_with_cell(&players->body, move);
    }
    buffer_add_text(&players->body, "]}");
    post(request, "moves", NULL, &players->body);
}

/* A win on the script's last move shows that the server has played every move as scripted. */
static void hear(void *context, int lane, const char *body)
{
    static const char id_field[] = "\"gameId\":\"";
    crowd *players = context;
    struct player *player = &players->players[players->turns[lane]];

    if (!player->game_id[0]) {
        const char *field = strstr(body, id_field);

        require(field && strlen(field) > strlen(id_field) + ID_TEXT_LENGTH, "no id in %s", body);
        memcpy(player->game_id, field + strlen(id_field), ID_TEXT_LENGTH);
    }
    if (player->moves_made == player->script->count && !players->options.replies_fixed)
        require(strstr(body, "\"status\":\"won\""), "the script did not win: %s", body);
}

static bool ask_to_gather(void *context, int lane, buffer *request)
{
    crowd *players = context;
    int *turn = &players->turns[lane];

    if (players->players[*turn].moves_made > 0)
        *turn += LOAD_CONNECTIONS;
    if (*turn >= players->options.players)
        return false;
    if (players->players[*turn].script)
        post_batch(players, &players->players[*turn], request);
    else
        post_start(players, &players->players[*turn], request);
    return true;
}

static bool ask_to_move(void *context, int lane, buffer *request)
{
    struct player *player = pick_player(context, lane);

    if (player->moves_made == player->script->count)
        post_start(context, player, request);
    else
        post_move(context, player, request);
    return true;
}

static bool ask_to_read(void *context, int lane, buffer *request)
{
    buffer_add_text(request, "GET " API "/state?gameId=");
    buffer_add(request, pick_player(context, lane)->game_id, ID_TEXT_LENGTH);
    buffer_add_text(request, REQUEST_LINE_END "\r\n");
    return true;
}

static member *make_accounts(int port, int count)
{
    member *accounts = allocated(calloc((size_t)count, sizeof *accounts));
    client *user = client_open(port);

    for (int i = 0; i < count; i++) {
        accounts[i] = member_of(client_post(user, API "/accounts", "{}"));
        client_forget(user);
    }
    client_close(user);
    return accounts;
}

crowd *crowd_gather(int port, crowd_options options)
{
    if (options.players == 0)
        options.players = CROWD_PLAYERS;

    crowd *players =
        allocated(calloc(1, sizeof *players + (size_t)options.players * sizeof(struct player)));
    players->options = options;
    if (options.is_owned || options.is_half_ranked)
        players->accounts = make_accounts(port, options.players);
    players->random = board_generator(0);
    for (int lane = 0; lane < LOAD_CONNECTIONS; lane++)
        players->turns[lane] = lane;
    load_run(port, &(load_source){players, ask_to_gather, hear}, 0, NULL);
    return players;
}

void crowd_free(crowd *players)
{
    buffer_free(&players->body);
    free(players->accounts);
    free(players);
}

load_source crowd_moves(crowd *players)
{
    return (load_source){players, ask_to_move, hear};
}

load_source crowd_reads(crowd *players)
{
    return (load_source){players, ask_to_read, hear};
}

const char *crowd_game_id(const crowd *players, int player)
{
    return players->players[player].game_id;
}
