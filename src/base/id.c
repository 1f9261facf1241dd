#include "base/id.h"

#include "base/hex.h"

#include <errno.h>
#include <sys/random.h>
#include <uuid.h>

/* Every stored game is keyed through this namespace: it can never change. */
static const uuid_t public_namespace = {0x6b, 0x1d, 0x42, 0xe7, 0x93, 0x5c, 0x4f, 0x0a,
                                        0xb8, 0x27, 0xd1, 0x6e, 0x30, 0x9f, 0xc5, 0x74};

bool random_fill(void *bytes, size_t size)
{
    for (size_t filled = 0; filled < size;) {
        ssize_t got = getrandom((char *)bytes + filled, size - filled, 0);

        if (got < 0 && errno != EINTR)
            return false;
        if (got > 0)
            filled += (size_t)got;
    }
    return true;
}

/* Not uuid_generate_random(), which falls back to guessable ids without saying so. */
bool id_generate(id *secret)
{
    if (!random_fill(secret->bytes, sizeof secret->bytes))
        return false;
    secret->bytes[6] = (secret->bytes[6] & 0x0f) | 0x40; /* version */
    secret->bytes[8] = (secret->bytes[8] & 0x3f) | 0x80; /* variant */
    return true;
}

id id_public(const id *secret)
{
    id derived;

    uuid_generate_sha1(derived.bytes, public_namespace, (const char *)secret->bytes,
                       sizeof secret->bytes);
    return derived;
}

/* Every request has an id, and uuid_parse() takes several times as long. */
bool id_parse(const char *text, size_t length, id *parsed)
{
    if (length != ID_TEXT_LENGTH)
        return false;
    for (size_t i = 0; i < sizeof parsed->bytes; i++, text += 2) {
        bool follows_hyphen = i == 4 || i == 6 || i == 8 || i == 10;
        if (follows_hyphen && *text++ != '-')
            return false;

        int byte = hex_pair_value(text);
        if (byte < 0)
            return false;
        parsed->bytes[i] = (uint8_t)byte;
    }
    return true;
}

void id_format(const id *value, char text[ID_TEXT_LENGTH + 1])
{
    uuid_unparse_lower(value->bytes, text);
}
