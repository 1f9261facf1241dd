#include "api/request/field.h"

#include "api/reply/messages.h"
#include "api/reply/names.h"
#include "api/reply/sheet.h"
#include "base/calendar.h"
#include "base/name.h"
#include "base/utf8.h"
#include "game/snapshot.h"
#include "tables/challenges.h"

#include <limits.h>

typedef enum field_type {
    TYPE_ID,
    TYPE_INTEGER,
    TYPE_BOOLEAN,
    TYPE_CHOICE,
    TYPE_DIFFICULTY,
    TYPE_NAME,
    TYPE_SEED,
    TYPE_DATE,
    TYPE_TIME,
    TYPE_LIST,
} field_type;

typedef struct field_spec {
    const char *name;
    field_type type;
    int least, most; /* of its value, its code points, its items or the choices that it takes */
    const char *const *choices;
} field_spec;

static const char *const booleans[] = {"false", "true"};
static const char *const formats[] = {[FORMAT_JSON] = "json", [FORMAT_TEXT] = "text"};
static const char *const list_formats[] = {
    [SHEET_JSON] = "json", [SHEET_TEXT] = "text", [SHEET_CSV] = "csv"};
static const char *const views[] = {[VIEW_BOARD] = "board", [VIEW_CHANGES] = "changes"};
static const char *const replay_formats[] = {
    [REPLAY_JSON] = "json",
    [REPLAY_TEXT] = "text",
    [REPLAY_RAWVF] = "rawvf",
    [REPLAY_MBF] = "mbf",
};

enum {
    MAX_CELLS = MS_MAX_SIDE * MS_MAX_SIDE
};

static const field_spec specs[FIELD_COUNT] = {
    [FIELD_GAME_ID] = {"gameId", TYPE_ID, 0, 0, NULL},
    [FIELD_WATCH_ID] = {"watchId", TYPE_ID, 0, 0, NULL},
    [FIELD_ACTION] = {"action", TYPE_CHOICE, MS_DIG, MS_CHORD, action_names},
    [FIELD_ROW] = {"row", TYPE_INTEGER, 0, INT_MAX, NULL},
    [FIELD_COL] = {"col", TYPE_INTEGER, 0, INT_MAX, NULL},
    [FIELD_MARK] = {"mark", TYPE_CHOICE, MS_MARK_FLAG, MS_MARK_NONE, mark_names},
    [FIELD_MOVES] = {"moves", TYPE_LIST, 1, 2000, NULL},
    [FIELD_EXPLAIN] = {"explain", TYPE_BOOLEAN, false, true, booleans},
    [FIELD_GUESS] = {"guess", TYPE_INTEGER, MS_NUMBER_MIN, MS_NUMBER_MAX, NULL},
    [FIELD_VERSION] = {"version", TYPE_INTEGER, 0, INT_MAX, NULL},
    [FIELD_VIEW] = {"view", TYPE_CHOICE, VIEW_BOARD, VIEW_CHANGES, views},

    [FIELD_GAME] = {"game", TYPE_CHOICE, 0, INT_MAX, game_kind_names},
    [FIELD_DIFFICULTY] = {"difficulty", TYPE_DIFFICULTY, 0, 0, NULL},
    [FIELD_ROWS] = {"rows", TYPE_INTEGER, 1, MS_MAX_SIDE, NULL},
    [FIELD_COLS] = {"cols", TYPE_INTEGER, 1, MS_MAX_SIDE, NULL},
    [FIELD_MINES] = {"mines", TYPE_INTEGER, 1, MAX_CELLS - 1, NULL},
    [FIELD_LAYOUT] = {"layout", TYPE_LIST, 1, MS_MAX_SIDE, NULL},
    [FIELD_SEED] = {"seed", TYPE_SEED, 0, 64, NULL},
    [FIELD_FIRST_DIG] = {"firstDig", TYPE_CHOICE, 0, INT_MAX, first_dig_names},
    [FIELD_NO_GUESS] = {"noGuess", TYPE_BOOLEAN, false, true, booleans},
    [FIELD_PLAYER] = {"player", TYPE_NAME, 0, (PLAYER_SIZE - 1) / 4, NULL},
    [FIELD_RANKED] = {"ranked", TYPE_BOOLEAN, false, true, booleans},
    [FIELD_FROM] = {"from", TYPE_ID, 0, 0, NULL},
    [FIELD_AT_VERSION] = {"atVersion", TYPE_INTEGER, 0, INT_MAX, NULL},

    [FIELD_BOARD] = {"board", TYPE_LIST, 1, MS_MAX_SIDE, NULL},
    [FIELD_MINE_TOTAL] = {"mines", TYPE_INTEGER, 0, MAX_CELLS, NULL},
    [FIELD_MAX_HINTS] = {"maxHints", TYPE_INTEGER, 0, INT_MAX, NULL},
    [FIELD_LIMIT] = {"limit", TYPE_INTEGER, 1, 10000, NULL},
    [FIELD_OFFSET] = {"offset", TYPE_INTEGER, 0, INT_MAX, NULL},

    [FIELD_ACCOUNT_ID] = {"accountId", TYPE_ID, 0, 0, NULL},
    [FIELD_NAME] = {"name", TYPE_NAME, 0, ACCOUNT_NAME_CHARACTERS, NULL},
    [FIELD_BOT] = {"bot", TYPE_BOOLEAN, false, true, booleans},
    [FIELD_STANDING] = {"standing", TYPE_CHOICE, 0, INT_MAX, standing_names},
    [FIELD_CLEAR_NAME] = {"clearName", TYPE_BOOLEAN, false, true, booleans},
    [FIELD_STATUS] = {"status", TYPE_CHOICE, 0, INT_MAX, status_names},
    [FIELD_PERIOD] = {"period", TYPE_CHOICE, 0, INT_MAX, period_names},
    [FIELD_DATE] = {"date", TYPE_DATE, 0, 0, NULL},
    [FIELD_SINCE] = {"since", TYPE_TIME, 0, 0, NULL},
    [FIELD_BOTS] = {"bots", TYPE_BOOLEAN, false, true, booleans},
    [FIELD_VERIFIED] = {"verified", TYPE_BOOLEAN, false, true, booleans},
    [FIELD_AROUND] = {"around", TYPE_ID, 0, 0, NULL},

    [FIELD_CHALLENGE_ID] = {"challengeId", TYPE_ID, 0, 0, NULL},
    [FIELD_BOARD_NUMBER] = {"boardNumber", TYPE_INTEGER, 1, CHALLENGE_MOST_BOARDS, NULL},
    [FIELD_BOARDS] = {"boards", TYPE_INTEGER, 1, CHALLENGE_MOST_BOARDS, NULL},
    [FIELD_DEAL] = {"deal", TYPE_CHOICE, 0, INT_MAX, deal_names},
    [FIELD_RACE] = {"race", TYPE_BOOLEAN, false, true, booleans},
    [FIELD_SECONDS] = {"seconds", TYPE_INTEGER, 5, 31 * 24 * 60 * 60, NULL},
    [FIELD_TITLE] = {"title", TYPE_NAME, 0, CHALLENGE_TITLE_CHARACTERS, NULL},
    [FIELD_AFTER] = {"after", TYPE_ID, 0, 0, NULL},

    [FIELD_FORMAT] = {"format", TYPE_CHOICE, FORMAT_JSON, FORMAT_TEXT, formats},
    [FIELD_LIST_FORMAT] = {"format", TYPE_CHOICE, SHEET_JSON, SHEET_CSV, list_formats},
    [FIELD_REPLAY_FORMAT] = {"format", TYPE_CHOICE, REPLAY_JSON, REPLAY_MBF, replay_formats},
    [FIELD_LANG] = {"lang", TYPE_CHOICE, 0, INT_MAX, language_tags},
};

const char *field_name(field which)
{
    return specs[which].name;
}

bool field_is_integer(field which)
{
    return specs[which].type == TYPE_INTEGER;
}

field field_find(span name, field_set among)
{
    for (; among != 0; among &= among - 1) {
        field which = (field)__builtin_ctzll(among);

        if (span_equals(name, specs[which].name))
            return which;
    }
    return FIELD_COUNT;
}

static bool has_choice(const field_spec *spec, int choice)
{
    return choice <= spec->most && spec->choices[choice];
}

static void describe(const field_spec *spec, buffer *out)
{
    const ms_difficulty *difficulty;

    switch (spec->type) {
    case TYPE_ID:
        buffer_add_text(out, "a UUID, as a string");
        break;
    case TYPE_INTEGER:
        buffer_add_format(out, "a whole number from %d to ", spec->least);
        if (spec == &specs[FIELD_ROW] || spec == &specs[FIELD_COL])
            buffer_add_text(out, "the board's last");
        else if (spec == &specs[FIELD_LIMIT])
            buffer_add_format(out, "100, or to %d with format=csv", spec->most);
        else
            buffer_add_integer(out, spec->most);
        break;
    case TYPE_BOOLEAN:
    case TYPE_CHOICE:
        for (int choice = spec->least; has_choice(spec, choice); choice++) {
            if (choice > spec->least)
                buffer_add_text(out, has_choice(spec, choice + 1) ? ", " : " or ");
            buffer_add_text(out, spec->choices[choice]);
        }
        break;
    case TYPE_DIFFICULTY:
        for (size_t i = 0; (difficulty = ms_difficulty_at(i)); i++)
            buffer_add_format(out, "%s%s", i > 0 ? ", " : "", difficulty->name);
        buffer_add_text(out, " or " CUSTOM_DIFFICULTY);
        break;
    case TYPE_NAME:
        buffer_add_format(out, "text of up to %d characters, none a control character", spec->most);
        break;
    case TYPE_SEED:
        buffer_add_format(out, "text of up to %d characters, or a whole number", spec->most);
        break;
    case TYPE_DATE:
        buffer_add_text(out, "a date from 1970 to 9998, such as 2026-12-25");
        break;
    case TYPE_TIME:
        buffer_add_text(out, "a date or a time from 1970 to 9998, such as 2026-12-25T09:00:00Z");
        break;
    case TYPE_LIST:
        buffer_add_format(out, "a list of %d to %d items, in a JSON body", spec->least, spec->most);
        break;
    }
}

static bool refuse(const field_spec *spec, problem *found)
{
    buffer expected = {0};

    describe(spec, &expected);
    if (buffer_text(&expected))
        problem_invalid(found, spec->name, "%s must be %s.", spec->name, expected.data);
    else
        problem_out_of_memory(found);
    buffer_free(&expected);
    return false;
}

/* Takes "3", "+3" and "3.00". No field goes beyond an int, so longer numbers need no reading. */
static bool read_integer(span text, int64_t *number)
{
    span whole = span_split(&text, '.');
    bool is_negative = span_skip(&whole, "-");

    if (!is_negative)
        span_skip(&whole, "+");
    while (span_skip(&text, "0"))
        continue;
    if (whole.length == 0 || text.length > 0)
        return false;

    *number = 0;
    for (size_t i = 0; i < whole.length; i++) {
        if (whole.text[i] < '0' || whole.text[i] > '9' || *number > INT_MAX)
            return false;
        *number = *number * 10 + (whole.text[i] - '0');
    }
    if (is_negative)
        *number = -*number;
    return true;
}

static bool read_choice(const field_spec *spec, span text, int64_t *number)
{
    for (int choice = spec->least; has_choice(spec, choice); choice++) {
        *number = choice;
        if (span_matches(text, spec->choices[choice]))
            return true;
    }
    return false;
}

static bool read_difficulty(span text, int64_t *number)
{
    const ms_difficulty *difficulty;

    for (*number = 0; (difficulty = ms_difficulty_at((size_t)*number)); ++*number) {
        if (span_matches(text, difficulty->name) ||
            (difficulty->alias && span_matches(text, difficulty->alias)))
            return true;
    }
    *number = DIFFICULTY_CUSTOM;
    return span_matches(text, CUSTOM_DIFFICULTY);
}

/* `text` is valid UTF-8. A name may be short enough only as NFC, which is how it is kept. */
static bool is_fit_text(const field_spec *spec, span text)
{
    spelling composed;
    int count = 0;

    for (size_t at = 0; at < text.length; count++) {
        uint32_t code_point = 0;

        at += utf8_decode(text.text + at, text.length - at, &code_point);
        if (spec->type == TYPE_NAME && utf8_is_control(code_point))
            return false;
    }
    return count <= spec->most || (spec->type == TYPE_NAME && name_compose(text, &composed) &&
                                   composed.characters <= spec->most);
}

static bool is_in_range(const field_spec *spec, int64_t number)
{
    return number >= spec->least && number <= spec->most;
}

static bool read_string(const field_spec *spec, span text, field_value *value)
{
    value->text = spec->type == TYPE_SEED ? text : span_trim(text);
    switch (spec->type) {
    case TYPE_ID:
        return true; /* one that is malformed names no game, which is a later check */
    case TYPE_INTEGER:
        return read_integer(value->text, &value->number) && is_in_range(spec, value->number);
    case TYPE_BOOLEAN:
    case TYPE_CHOICE:
        return read_choice(spec, value->text, &value->number);
    case TYPE_DIFFICULTY:
        return read_difficulty(value->text, &value->number);
    case TYPE_NAME:
    case TYPE_SEED:
        return is_fit_text(spec, value->text);
    case TYPE_DATE:
        return calendar_parse_date(value->text, &value->number);
    case TYPE_TIME:
        return calendar_parse_time(value->text, 0, &value->number); /* a date needs reading again */
    default:
        return false;
    }
}

bool field_read_text(field which, span text, field_value *value, problem *found)
{
    const field_spec *spec = &specs[which];

    if (!utf8_is_valid(text.text, text.length))
        return problem_invalid(found, spec->name, "%s is not valid UTF-8.", spec->name);
    return read_string(spec, text, value) || refuse(spec, found);
}

static bool read_number(const field_spec *spec, const json_t *json, field_value *value)
{
    const double largest_exact =
        0x1p53; /* beyond it, a real may not be the digits that were sent */
    double real = json_real_value(json);

    if (json_is_integer(json))
        value->number = json_integer_value(json);
    else if (real > -largest_exact && real < largest_exact && real == (double)(int64_t)real)
        value->number = (int64_t)real;
    else
        return false;
    value->text = (span){0};
    return spec->type == TYPE_SEED ||
           (spec->type == TYPE_INTEGER && is_in_range(spec, value->number));
}

static bool read_json(const field_spec *spec, const json_t *json, field_value *value)
{
    switch (json_typeof(json)) {
    case JSON_STRING:
        return read_string(spec, (span){json_string_value(json), json_string_length(json)}, value);
    case JSON_INTEGER:
    case JSON_REAL:
        return read_number(spec, json, value);
    case JSON_TRUE:
    case JSON_FALSE:
        value->number = json_is_true(json);
        return spec->type == TYPE_BOOLEAN;
    case JSON_ARRAY:
        value->list = json;
        return spec->type == TYPE_LIST && is_in_range(spec, (int64_t)json_array_size(json));
    default:
        return false;
    }
}

bool field_read_json(field which, const json_t *json, field_value *value, problem *found)
{
    return read_json(&specs[which], json, value) || refuse(&specs[which], found);
}
