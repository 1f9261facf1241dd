/* Pieces of header and option text, which are not terminated. */
#ifndef HTTP_TOKEN_H
#define HTTP_TOKEN_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>
#include <strings.h>

typedef struct token {
    const char *start;
    size_t size;
} token;

/* Whether `text` is `word`, in any letter case. */
static inline bool token_is(token text, const char *word)
{
    return text.size == strlen(word) && strncasecmp(text.start, word, text.size) == 0;
}

/*
 * Takes the next item, trimmed, from the comma-separated `*list`, and moves `*list` past it.
 * Skips empty items, and returns false when none is left.
 */
static inline bool list_next(const char **list, token *item)
{
    const char *start = *list + strspn(*list, ", \t");
    size_t size = strcspn(start, ",");

    *list = start + size;
    while (size > 0 && (start[size - 1] == ' ' || start[size - 1] == '\t'))
        size--;
    *item = (token){start, size};
    return size > 0;
}

#endif
