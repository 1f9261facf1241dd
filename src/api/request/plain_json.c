#include "api/request/plain_json.h"

static span take(span *rest, size_t length)
{
    span taken = {rest->text, length};

    *rest = (span){rest->text + length, rest->length - length};
    return taken;
}

static void skip_blanks(span *rest)
{
    while (rest->length > 0 && (*rest->text == ' ' || *rest->text == '\n' || *rest->text == '\r' ||
                                *rest->text == '\t'))
        take(rest, 1);
}

static bool take_mark(span *rest, char mark)
{
    skip_blanks(rest);
    if (rest->length == 0 || *rest->text != mark)
        return false;
    take(rest, 1);
    return true;
}

static bool is_plain(char character)
{
    return character >= ' ' && character <= '~' && character != '"' && character != '\\';
}

/* Follows the opening quote. */
static bool take_string(span *rest, span *string)
{
    size_t length = 0;

    while (length < rest->length && is_plain(rest->text[length]))
        length++;
    if (length == rest->length || rest->text[length] != '"')
        return false;
    *string = (span){take(rest, length + 1).text, length};
    return true;
}

static bool take_number(span *rest, span *digits)
{
    size_t length = 0;

    while (length < rest->length && rest->text[length] >= '0' && rest->text[length] <= '9')
        length++;
    *digits = take(rest, length);
    return length == 1 || (length > 1 && digits->text[0] != '0');
}

static bool take_member(span *rest, plain_member *member)
{
    if (!take_mark(rest, '"') || !take_string(rest, &member->name) || !take_mark(rest, ':'))
        return false;
    member->is_number = !take_mark(rest, '"');
    return member->is_number ? take_number(rest, &member->value)
                             : take_string(rest, &member->value);
}

size_t plain_json_split(span body, plain_member members[PLAIN_JSON_MEMBERS])
{
    size_t count = 0;

    if (!take_mark(&body, '{'))
        return 0;
    do {
        if (count == PLAIN_JSON_MEMBERS || !take_member(&body, &members[count++]))
            return 0;
    } while (take_mark(&body, ','));

    bool is_closed = take_mark(&body, '}');
    skip_blanks(&body);
    return is_closed && body.length == 0 ? count : 0;
}
