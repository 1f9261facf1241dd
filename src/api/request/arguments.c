#include "api/request/arguments.h"

#include "api/request/json_parse.h"
#include "api/request/json_problem.h"
#include "api/request/plain_json.h"
#include "base/hex.h"
#include "game/snapshot.h"

#include <stdio.h>
#include <stdlib.h>

static field first_of(field_set set)
{
    return (field)__builtin_ctzll(set);
}

static void refuse_unknown(span name, field_set known, problem *found)
{
    char unknown[sizeof found->field];
    buffer names = {0};

    if (found->code) /* a body can hold a great many, and only the first is told */
        return;
    if (memchr(name.text, '{', name.length)) {
        problem_invalid(found, NULL,
                        "This looks like JSON, but JSON is read only from a body that begins with "
                        "{. Remove any quote mark or other text before it.");
        return;
    }
    (void)snprintf(unknown, sizeof unknown, "%.*s", SPAN_QUOTED(name));
    for (; known != 0; known &= known - 1)
        buffer_add_format(&names, "%s%s", names.size > 0 ? ", " : "", field_name(first_of(known)));
    if (buffer_text(&names))
        problem_invalid(found, unknown, "\"%s\" is not a field here. The fields are: %s.", unknown,
                        names.data);
    else
        problem_out_of_memory(found);
    buffer_free(&names);
}

/* The field that a value with this name is to be read into; FIELD_COUNT if it is to be left. */
static field claim(const arguments *read, const field_rules *rules, span name, problem *found)
{
    field which = field_find(name, rules->needs | rules->takes);

    if (which == FIELD_COUNT) {
        if (!rules->ignores_unknown)
            refuse_unknown(name, rules->needs | rules->takes, found);
    } else if (arguments_have(read, which)) {
        problem_invalid(found, field_name(which), "%s is given twice. Give it once.",
                        field_name(which));
        return FIELD_COUNT;
    }
    return which;
}

/* ---- Forms and query strings ---- */

static bool needs_decoding(span text)
{
    return memchr(text.text, '%', text.length) || memchr(text.text, '+', text.length);
}

/* Decodes into `*room` and moves that on. As in browsers, a '%' that escapes nothing stays. */
static span decode(span text, char **room)
{
    if (!*room)
        return text;

    span decoded = {*room, 0};
    for (size_t i = 0; i < text.length; i++) {
        char next = text.text[i];
        int escaped = next == '%' && i + 2 < text.length ? hex_pair_value(&text.text[i + 1]) : -1;

        if (escaped >= 0) {
            next = (char)escaped;
            i += 2;
        } else if (next == '+') {
            next = ' ';
        }
        (*room)[decoded.length++] = next;
    }
    *room += decoded.length;
    return decoded;
}

static void read_form(arguments *read, const field_rules *rules, span form, char **room,
                      problem *found)
{
    while (form.length > 0) {
        span pair = span_split(&form, '&');
        if (pair.length == 0)
            continue;

        span name = decode(span_split(&pair, '='), room);
        if (span_equals(name, "_")) /* what some libraries add to defeat caches */
            continue;

        field which = claim(read, rules, name, found);
        if (which != FIELD_COUNT &&
            field_read_text(which, decode(pair, room), &read->values[which], found))
            read->given |= (field_set)1 << which;
    }
}

/* ---- JSON ---- */

static void read_object(arguments *read, const field_rules *rules, const json_t *object,
                        problem *found)
{
    const char *key;
    json_t *value;

    json_object_foreach((json_t *)object, key, value)
    {
        if (json_is_null(value))
            continue;

        /* jansson has refused any key with a NUL in it. */
        field which = claim(read, rules, span_of(key), found);
        if (which != FIELD_COUNT && field_read_json(which, value, &read->values[which], found))
            read->given |= (field_set)1 << which;
    }
}

/* Takes all of a plain, faultless body, or else none of it. */
static bool read_plain_json(arguments *read, const field_rules *rules, span body)
{
    plain_member members[PLAIN_JSON_MEMBERS];
    size_t count = plain_json_split(body, members);
    field_set open = (rules->needs | rules->takes) & ~read->given;
    field_set taken = 0;
    problem untold;

    untold.code = PROBLEM_NONE;
    for (const plain_member *each = members; each < members + count; each++) {
        field which = field_find(each->name, open & ~taken);

        if (which == FIELD_COUNT || (each->is_number && !field_is_integer(which)) ||
            !field_read_text(which, each->value, &read->values[which], &untold))
            return false;
        taken |= (field_set)1 << which;
    }
    read->given |= taken;
    return count > 0;
}

static void read_json(arguments *read, const field_rules *rules, span body, problem *found)
{
    json_error_t error;
    bool lacked_memory;

    read->document = json_parse(body, JSON_REJECT_DUPLICATES, &error, &lacked_memory);
    if (lacked_memory)
        problem_out_of_memory(found);
    else if (!read->document)
        json_problem_describe(&error, body, found);
    else if (!json_is_object(read->document))
        problem_invalid(found, NULL, "The body is a JSON list. Send an object of fields: {…}.");
    else
        read_object(read, rules, read->document, found);
}

/* ---- The request ---- */

/* By its first bytes, since clients send Content-Type and Content-Encoding carelessly. */
static bool check_form(span form, problem *found)
{
    if (span_skip(&form, "\xff\xfe") || span_skip(&form, "\xfe\xff"))
        return problem_invalid(found, NULL, "The body is in UTF-16. Send it in UTF-8.");
    if (span_skip(&form, "--"))
        return problem_invalid(found, NULL,
                               "The body is multipart, as from FormData or curl -F. Send JSON, or "
                               "a form as from URLSearchParams or curl -d.");
    if (span_skip(&form, "\x1f\x8b") || span_skip(&form, "\x78\x9c") ||
        span_skip(&form, "\x28\xb5\x2f\xfd"))
        return problem_invalid(found, NULL,
                               "The body is compressed, with gzip, deflate or zstd. Send it "
                               "uncompressed.");
    return true;
}

bool arguments_read(arguments *read, const field_rules *rules, span query, span body,
                    problem *found)
{
    read->given = 0;
    read->document = NULL;
    read->decoded = NULL;

    span_skip(&body, "\xef\xbb\xbf");
    span form = span_trim(body);
    bool is_json = form.length > 0 && (form.text[0] == '{' || form.text[0] == '[');
    if (is_json || !check_form(form, found))
        form.length = 0;

    if (needs_decoding(query) || needs_decoding(form)) {
        read->decoded = malloc(query.length + form.length);
        if (!read->decoded)
            return problem_out_of_memory(found);
    }
    char *room = read->decoded;
    read_form(read, rules, query, &room, found);
    read_form(read, rules, form, &room, found);
    if (is_json && !read_plain_json(read, rules, body))
        read_json(read, rules, body, found);
    return !found->code && arguments_require_all(read, rules->needs, found);
}

bool arguments_read_item(arguments *read, const field_rules *rules, const json_t *item,
                         problem *found)
{
    read->given = 0;
    if (!json_is_object(item))
        return problem_invalid(found, NULL, "Each item must be an object of fields: {…}.");
    read_object(read, rules, item, found);
    return !found->code && arguments_require_all(read, rules->needs, found);
}

void arguments_free(arguments *read)
{
    json_decref(read->document);
    free(read->decoded);
}

static span text_of(const arguments *read, field which)
{
    return arguments_have(read, which) ? read->values[which].text : span_of("");
}

bool arguments_read_name(const arguments *read, field which, char *name, size_t capacity,
                         problem *found)
{
    const int most = (int)(capacity - 1) / 4;
    span sent = text_of(read, which);
    spelling composed;

    name[0] = '\0';
    if (!name_is_visible(sent))
        return true;
    if (!name_compose(sent, &composed) || composed.characters > most)
        return problem_invalid(found, field_name(which), "%s must be up to %d characters, as NFC.",
                               field_name(which), most);
    memcpy(name, composed.text, strlen(composed.text) + 1);
    return true;
}

void arguments_spell_player(const arguments *read, player_spellings *player)
{
    span sent = text_of(read, FIELD_PLAYER);

    (void)snprintf(player->sent, sizeof player->sent, "%.*s", (int)sent.length, sent.text);
    if (!name_compose(sent, &player->composed))
        player->composed.text[0] = '\0';
}

bool arguments_require_all(const arguments *read, field_set needed, problem *found)
{
    field_set missing = needed & ~read->given;

    if (missing == 0)
        return true;
    const char *name = field_name(first_of(missing));
    return problem_invalid(found, name, "%s is missing.", name);
}

bool arguments_require_one(const arguments *read, field first, field second, problem *found)
{
    if (arguments_have(read, first))
        return arguments_exclude(read, (field_set)1 << second, field_name(first), found);
    return arguments_have(read, second) ||
           problem_invalid(found, field_name(first), "Give %s or %s.", field_name(first),
                           field_name(second));
}

bool arguments_exclude(const arguments *read, field_set excluded, const char *by, problem *found)
{
    if ((excluded & read->given) == 0)
        return true;
    const char *name = field_name(first_of(excluded & read->given));
    return problem_invalid(found, name, "%s cannot go with %s. Leave one of them out.", name, by);
}
