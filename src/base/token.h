/* An account's secret, and what follows from it. Neither of those gives the secret away. */
#ifndef BASE_TOKEN_H
#define BASE_TOKEN_H

#include "base/id.h"
#include "base/span.h"

#define TOKEN_PREFIX "msa_"

enum {
    TOKEN_LENGTH = sizeof TOKEN_PREFIX - 1 + 26 /* of five random bits each */
};

typedef struct token {
    char text[TOKEN_LENGTH + 1];
} token;

/* False if there is no randomness to be had. */
bool token_generate(token *made);

/* False if the text cannot be one of ours. */
bool token_parse(span text, token *parsed);

/* What is stored in its place. */
id token_digest(const token *secret);

/* The gameId of the game that the token's holder began with this random `salt`. */
id token_game_id(const token *secret, const id *salt);

#endif
