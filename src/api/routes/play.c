/* The routes that reply with a game's state: moves, pauses, naming its player, and reading it. */
#include "api/routes/table.h"
#include "api/worker_reply.h"

#include <stdlib.h>

static ms_error write_state(const exchange *ex, const buffer *nothing, buffer *body)
{
    (void)nothing;
    exchange_write_state(ex, body);
    return MS_OK;
}

/* One dig may change every cell. On the largest board, listing them takes over a millisecond. */
static void reply_with_changes(exchange *ex)
{
    if (snapshot_cells(ex->call.after) > LIGHT_BOARD_CELLS && http_is_limited(ex->request))
        worker_reply_start(ex, write_state, &(buffer){0}, exchange_content_type(ex));
    else
        exchange_reply_state(ex);
}

static bool submit(exchange *ex, change_kind kind, const arguments *given, problem *found)
{
    if (!exchange_identify(ex, given, found))
        return false;
    ex->call.change.kind = kind;
    ex->call.change.has_version = arguments_have(given, FIELD_VERSION);
    ex->call.change.version = arguments_number(given, FIELD_VERSION, 0);
    ex->wants_changes = arguments_number(given, FIELD_VIEW, VIEW_BOARD) == VIEW_CHANGES;
    exchange_submit(ex, ex->wants_changes ? reply_with_changes : exchange_reply_state);
    return true;
}

static ms_move move_of(ms_action action, const arguments *given)
{
    return (ms_move){
        .action = action,
        .cell = {arguments_number(given, FIELD_ROW, 0), arguments_number(given, FIELD_COL, 0)},
        .mark = arguments_number(given, FIELD_MARK, MS_MARK_CYCLE),
    };
}

static bool submit_move(exchange *ex, ms_action action, const arguments *given, problem *found)
{
    ex->move = move_of(action, given);
    ex->call.change.moves = &ex->move;
    ex->call.change.move_count = 1;
    return submit(ex, CHANGE_MOVES, given, found);
}

bool handle_dig(exchange *ex, const arguments *given, problem *found)
{
    return submit_move(ex, MS_DIG, given, found);
}

bool handle_flag(exchange *ex, const arguments *given, problem *found)
{
    return submit_move(ex, MS_FLAG, given, found);
}

bool handle_chord(exchange *ex, const arguments *given, problem *found)
{
    return submit_move(ex, MS_CHORD, given, found);
}

bool handle_resign(exchange *ex, const arguments *given, problem *found)
{
    return submit_move(ex, MS_RESIGN, given, found);
}

bool handle_hint(exchange *ex, const arguments *given, problem *found)
{
    ex->call.change.explain = arguments_number(given, FIELD_EXPLAIN, false);
    return submit(ex, CHANGE_HINT, given, found);
}

static bool read_listed_move(const json_t *item, ms_move *move, problem *found)
{
    static const field_rules rules = {
        .needs = WITH(ACTION) | WITH(ROW) | WITH(COL),
        .takes = WITH(MARK),
    };
    arguments given;

    if (!arguments_read_item(&given, &rules, item, found))
        return false;
    *move = move_of(arguments_number(&given, FIELD_ACTION, 0), &given);
    return move->action == MS_FLAG ||
           arguments_exclude(&given, WITH(MARK), "an action other than flag", found);
}

void unpack_moves(exchange *ex, const arguments *given, span body, problem *found)
{
    const json_t *list = given->values[FIELD_MOVES].list;
    size_t count = json_array_size(list);
    change *batch = &ex->call.change;

    (void)body;
    batch->move_count = (int)count;
    batch->moves = malloc(count * sizeof *batch->moves);
    if (!batch->moves) {
        problem_out_of_memory(found);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (!read_listed_move(json_array_get(list, i), &batch->moves[i], found)) {
            problem_place_in_list(found, "moves", i);
            return;
        }
    }
}

bool handle_moves(exchange *ex, const arguments *given, problem *found)
{
    ex->is_batch = true;
    exchange_charge_moves(ex, ex->call.change.move_count);
    return submit(ex, CHANGE_MOVES, given, found);
}

bool handle_guess(exchange *ex, const arguments *given, problem *found)
{
    ex->call.change.guess = arguments_number(given, FIELD_GUESS, 0);
    return submit(ex, CHANGE_GUESS, given, found);
}

bool handle_player(exchange *ex, const arguments *given, problem *found)
{
    return arguments_read_name(given, FIELD_PLAYER, ex->call.change.player, PLAYER_SIZE, found) &&
           submit(ex, CHANGE_PLAYER, given, found);
}

bool handle_pause(exchange *ex, const arguments *given, problem *found)
{
    return submit(ex, CHANGE_PAUSE, given, found);
}

bool handle_state(exchange *ex, const arguments *given, problem *found)
{
    return submit(ex, CHANGE_READ, given, found);
}
