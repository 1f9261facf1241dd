/* Starting a game: /start and /import. */
#include "api/routes/start.h"

#include "api/ended_game.h"
#include "api/request/board_size.h"
#include "api/request/grid.h"
#include "api/request/json_parse.h"
#include "api/routes/table.h"
#include "base/container.h"

#include <minesweeper/formats.h>

#include <inttypes.h>
#include <stdio.h>

#define FROM_FIELDS (WITH(FROM) | WITH(AT_VERSION))

void start_for_caller(exchange *ex)
{
    const account *owner = &ex->caller->account;
    change *start = &ex->call.change;

    start->owner = (game_owner){.exists = true, .is_bot = owner->is_bot, .account = owner->id};
    memcpy(start->player, owner->name, sizeof owner->name);
}

void start_as_player_of(exchange *ex, id game_id)
{
    ex->id_field = FIELD_GAME_ID;
    ex->audience.is_player = true;
    ex->audience.game_id = game_id;
    ex->audience.watch_id = id_public(&game_id);
}

/* ---- The board ---- */

static ms_key key_of_seed(const field_value *seed)
{
    char digits[24];

    if (seed->text.text)
        return ms_key_from_seed(seed->text.text, seed->text.length);
    (void)snprintf(digits, sizeof digits, "%" PRId64, seed->number);
    return ms_key_from_seed(digits, strlen(digits));
}

static bool read_layout(const arguments *given, ms_layout **layout, problem *found)
{
    buffer cells = {0};
    ms_size size;

    if (grid_read(given, FIELD_LAYOUT, "*.", &size, &cells, found) &&
        ms_layout_new(size.rows, size.cols, layout) != MS_OK)
        problem_out_of_memory(found);
    for (size_t index = 0; !found->code && index < cells.size; index++) {
        (*layout)->is_mine[index] = cells.data[index] == '*';
        (*layout)->size.mines += cells.data[index] == '*';
    }
    buffer_free(&cells);
    return !found->code &&
           (ms_size_is_valid((*layout)->size) ||
            problem_invalid(found, "layout", "layout needs at least one mine and one safe cell."));
}

/* A board is given in one of three ways: by a difficulty, by its size, or by its layout. */
static bool read_board(const arguments *given, change *start, problem *found)
{
    bool is_described = given->given & (SIZE_FIELDS | WITH(LAYOUT));
    int difficulty =
        arguments_number(given, FIELD_DIFFICULTY, is_described ? DIFFICULTY_CUSTOM : 0);

    if (difficulty != DIFFICULTY_CUSTOM) {
        start->setup.difficulty = ms_difficulty_at((size_t)difficulty);
        start->setup.size = start->setup.difficulty->size;
        return arguments_exclude(given, SIZE_FIELDS | WITH(LAYOUT),
                                 "a difficulty other than custom", found);
    }
    if (!arguments_have(given, FIELD_LAYOUT))
        return board_size_read(given, &start->setup.size, found);

    field_set generation = SIZE_FIELDS | WITH(SEED) | WITH(FIRST_DIG);
    if (start->setup.no_guess)
        generation |= WITH(NO_GUESS);
    return arguments_exclude(given, generation, "layout", found) &&
           read_layout(given, &start->layout, found);
}

static bool read_setup(const arguments *given, change *start, problem *found)
{
    ms_setup *setup = &start->setup;

    setup->no_guess = arguments_number(given, FIELD_NO_GUESS, false);
    setup->first_dig = arguments_number(given, FIELD_FIRST_DIG, MS_FIRST_DIG_OPENING);
    setup->unranked =
        !arguments_number(given, FIELD_RANKED, true) || arguments_have(given, FIELD_SEED);
    if (setup->no_guess && setup->first_dig == MS_FIRST_DIG_SAFE)
        return problem_invalid(found, "firstDig",
                               "firstDig: safe cannot go with noGuess, which needs an opening.");
    return read_board(given, start, found);
}

/* ---- Starting ---- */

static void reply_to_start(void *ex)
{
    exchange_reply_state(ex);
}

static void on_surplus_ended(session_call *start)
{
    exchange *ex = CONTAINER_OF(start, exchange, call);

    http_resume(ex->request, reply_to_start, ex);
}

static void after_start(exchange *ex)
{
    if (!ex->call.has_surplus) {
        exchange_reply_state(ex);
        return;
    }
    exchange_charge_games(ex, UNFINISHED_LIMIT + 1);
    ex->call.done = on_surplus_ended;
    sessions_end_surplus(ex->service->games, &ex->call);
}

/* Every game but an attempt starts here, once `call.change` is complete. */
static void submit_start(exchange *ex)
{
    change *start = &ex->call.change;
    problem found = {0};
    id game_id;

    if (!id_generate(start->owner.exists ? &start->salt : &game_id)) {
        problem_no_randomness(&found);
        exchange_refuse(ex, &found);
        return;
    }
    if (start->owner.exists)
        game_id = token_game_id(&ex->caller->token, &start->salt);
    start_as_player_of(ex, game_id);

    if (exchange_charge_board(ex, ms_size_cells(start->setup.size)) &&
        http_charge_creation(ex->request))
        exchange_submit(ex, after_start);
    else
        exchange_free(ex);
}

static bool read_player(exchange *ex, const arguments *given, problem *found)
{
    change *start = &ex->call.change;

    if (!ex->caller || start->kind == CHANGE_START_NUMBER)
        return arguments_read_name(given, FIELD_PLAYER, start->player, PLAYER_SIZE, found);
    start_for_caller(ex);
    return arguments_exclude(given, WITH(PLAYER), "an account's token", found);
}

static bool read_player_and_key(exchange *ex, const arguments *given, problem *found)
{
    ms_key *key = &ex->call.change.setup.key;

    if (!read_player(ex, given, found))
        return false;
    if (!arguments_have(given, FIELD_SEED))
        return random_fill(key->bytes, sizeof key->bytes) || problem_no_randomness(found);
    *key = key_of_seed(&given->values[FIELD_SEED]);
    return true;
}

static bool start_game(exchange *ex, change_kind kind, const arguments *given, problem *found)
{
    change *start = &ex->call.change;

    start->kind = kind;
    if (start->layout)
        start->setup.size = start->layout->size;
    if (!read_player_and_key(ex, given, found))
        return false;
    submit_start(ex);
    return true;
}

static void start_from_history(exchange *ex)
{
    change *start = &ex->call.change;

    if (start->at_version > 0 && start->at_version < snapshot_version(ex->call.after))
        exchange_charge_moves(ex, start->at_version);
    start->kind = CHANGE_START;
    start->source = &ex->history.bytes;
    start->setup.size = ms_game_setup(ex->call.after->minesweeper)->size;
    exchange_renew_call(ex);
    submit_start(ex);
}

static bool start_from(exchange *ex, const arguments *given, problem *found)
{
    static const ended_game_use use = {"Trying a game again", start_from_history};
    const field_set allowed = FROM_FIELDS | WITH(PLAYER) | WITH(RANKED) | COMMON_FIELDS;

    ex->call.change.at_version = arguments_number(given, FIELD_AT_VERSION, AT_OPENING);
    if (!arguments_require_all(given, WITH(FROM), found) ||
        !arguments_exclude(given, ~allowed, "from", found) ||
        !exchange_identify_by(ex, FIELD_FROM, given, found) ||
        !read_player_and_key(ex, given, found))
        return false;
    ended_game_load(ex, &use);
    return true;
}

bool handle_start(exchange *ex, const arguments *given, problem *found)
{
    game_kind implied =
        given->given & ~COMMON_FIELDS ? GAME_MINESWEEPER : ex->service->options.default_game;

    if (arguments_number(given, FIELD_GAME, (int)implied) == GAME_NUMBER)
        return arguments_exclude(given, ~COMMON_FIELDS, "the number game", found) &&
               start_game(ex, CHANGE_START_NUMBER, given, found);
    if (given->given & (WITH(CHALLENGE_ID) | WITH(BOARD_NUMBER)))
        return handle_start_attempt(ex, given, found);
    if (given->given & FROM_FIELDS)
        return start_from(ex, given, found);
    return read_setup(given, &ex->call.change, found) && start_game(ex, CHANGE_START, given, found);
}

/* ---- From a file ---- */

/* A client that sends every body as JSON sends a text file as one string. */
static ms_error read_file(const char *file, size_t size, ms_layout **layout, ms_fault *fault)
{
    bool lacked_memory = false;
    json_t *text = size > 0 && file[0] == '"'
                       ? json_parse((span){file, size}, JSON_DECODE_ANY, NULL, &lacked_memory)
                       : NULL;

    if (lacked_memory)
        return MS_ERR_MEMORY;

    ms_error error =
        text ? ms_layout_read(json_string_value(text), json_string_length(text), layout, fault)
             : ms_layout_read(file, size, layout, fault);

    json_decref(text);
    return error;
}

void unpack_import(exchange *ex, const arguments *given, span body, problem *found)
{
    ms_fault fault;
    ms_error error = read_file(body.text, body.length, &ex->call.change.layout, &fault);

    (void)given;
    if (error == MS_ERR_MEMORY)
        problem_out_of_memory(found);
    else if (error && span_skip(&body, "----"))
        problem_invalid(found, NULL,
                        "The body is multipart, as from FormData or curl -F. Send the file itself "
                        "as the body, as curl --data-binary @FILE does.");
    else if (error)
        problem_invalid(found, NULL, "%s", fault.text);
}

bool handle_import(exchange *ex, const arguments *given, problem *found)
{
    return start_game(ex, CHANGE_START, given, found);
}
