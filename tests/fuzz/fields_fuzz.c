/* Query strings, forms and JSON. The input is a query, a line end, and a body. */
#include "fuzz/fuzz.h"

#include "api/request/grid.h"
#include "base/id.h"
#include "base/utf8.h"
#include "game/snapshot.h"

#define EVERY_FIELD (((field_set)1 << FIELD_COUNT) - 1)

/* Some fields share a name, so it takes three sets of rules to reach them all. */
static const field_rules rules[] = {
    {.takes = EVERY_FIELD & ~(WITH(MINE_TOTAL) | WITH(REPLAY_FORMAT))},
    {.takes = WITH(MINE_TOTAL) | WITH(REPLAY_FORMAT) | WITH(GUESS), .ignores_unknown = true},
    {.takes = WITH(LIST_FORMAT), .ignores_unknown = true},
};

static void read_grid(const arguments *given, field which, const char *allowed, problem *found)
{
    ms_size size = {0};
    buffer cells = {0};

    if (arguments_have(given, which) && grid_read(given, which, allowed, &size, &cells, found)) {
        assert(size.rows >= 1 && size.rows <= MS_MAX_SIDE && size.cols <= MS_MAX_SIDE);
        assert(cells.size > 0 && cells.size == (size_t)ms_size_cells(size));
    }
    buffer_free(&cells);
}

static void read_moves(const json_t *moves, problem *found)
{
    const field_rules move = {.needs = WITH(ACTION) | WITH(ROW) | WITH(COL), .takes = WITH(MARK)};

    for (size_t i = 0; i < json_array_size(moves) && !found->code; i++) {
        arguments item;

        if (!arguments_read_item(&item, &move, json_array_get(moves, i), found))
            problem_place_in_list(found, "moves", i);
    }
}

static void read_id(span text)
{
    char canonical[ID_TEXT_LENGTH + 1];
    id parsed;

    if (id_parse(text.text, text.length, &parsed)) {
        id_format(&parsed, canonical);
        assert(span_matches(text, canonical));
    }
}

static void read_name(span name)
{
    spelling folded;
    spelling again;

    (void)name_mixes_scripts(name);
    if (name_fold(name, &folded) && name_fold(span_of(folded.text), &again))
        assert(utf8_is_valid(again.text, strlen(again.text)));
}

static void use(const arguments *given, problem *found)
{
    char player[PLAYER_SIZE];

    arguments_read_name(given, FIELD_PLAYER, player, PLAYER_SIZE, found);
    assert(utf8_is_valid(player, strlen(player)) && !strpbrk(player, "\r\n\x1b"));
    if (arguments_have(given, FIELD_NAME))
        read_name(given->values[FIELD_NAME].text);
    if (arguments_have(given, FIELD_GAME_ID))
        read_id(given->values[FIELD_GAME_ID].text);
    if (arguments_have(given, FIELD_MOVES))
        read_moves(given->values[FIELD_MOVES].list, found);
    read_grid(given, FIELD_LAYOUT, "*.", found);
    read_grid(given, FIELD_BOARD, "#F?012345678", found);
}

/* Whatever a refusal quotes from the request, the reply must still be JSON. */
static void expect_quotable(const char *text)
{
    buffer quoted = {0};

    utf8_add_quoted(&quoted, text);
    fuzz_expect_json(&quoted);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    span body = {(const char *)data, size};
    span query = span_split(&body, '\n');

    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        arguments given;
        problem found = {0};
        bool is_read = arguments_read(&given, &rules[i], query, body, &found);

        assert(is_read == !found.code);
        if (is_read)
            use(&given, &found);
        if (found.code) {
            assert(found.code == PROBLEM_INVALID_REQUEST && found.detail[0]);
            expect_quotable(found.detail);
            expect_quotable(found.field);
        }
        arguments_free(&given);
    }
    return 0;
}
