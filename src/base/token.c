#include "base/token.h"

#include <ctype.h>
#include <uuid.h>

enum {
    PREFIX_LENGTH = sizeof TOKEN_PREFIX - 1
};

/* Without i, l, o and u, so that a token can be read out and typed in. */
static const char alphabet[] = "0123456789abcdefghjkmnpqrstvwxyz";

/* Every stored token is known through this namespace: it can never change. */
static const uuid_t digest_namespace = {0x2f, 0xa4, 0x71, 0x0c, 0xd9, 0x58, 0x4b, 0xe3,
                                        0x96, 0x1b, 0x7e, 0xc2, 0x05, 0x6d, 0xb0, 0x39};

bool token_generate(token *made)
{
    *made = (token){TOKEN_PREFIX};
    if (!random_fill(made->text + PREFIX_LENGTH, TOKEN_LENGTH - PREFIX_LENGTH))
        return false;
    for (size_t i = PREFIX_LENGTH; i < TOKEN_LENGTH; i++)
        made->text[i] = alphabet[(unsigned char)made->text[i] % (sizeof alphabet - 1)];
    return true;
}

bool token_parse(span text, token *parsed)
{
    *parsed = (token){TOKEN_PREFIX};
    if (text.length != TOKEN_LENGTH || !span_skip(&text, TOKEN_PREFIX))
        return false;
    for (size_t i = 0; i < text.length; i++)
        parsed->text[PREFIX_LENGTH + i] = (char)tolower((unsigned char)text.text[i]);
    return strspn(parsed->text + PREFIX_LENGTH, alphabet) == text.length;
}

id token_digest(const token *secret)
{
    id digest;

    uuid_generate_sha1(digest.bytes, digest_namespace, secret->text, TOKEN_LENGTH);
    return digest;
}

id token_game_id(const token *secret, const id *salt)
{
    id derived;

    uuid_generate_sha1(derived.bytes, salt->bytes, secret->text, TOKEN_LENGTH);
    derived.bytes[6] = (derived.bytes[6] & 0x0f) | 0x40; /* every gameId is of version 4 */
    return derived;
}
