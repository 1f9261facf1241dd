/* People's names: how they are kept, and when two are the same. Each takes valid UTF-8. */
#ifndef BASE_NAME_H
#define BASE_NAME_H

#include "base/span.h"

enum {
    /* No name of 32 characters is longer, however it is spelled or folded. */
    NAME_SPELLING_SIZE = 32 * 33 + 1
};

/* A name in one of its forms. */
typedef struct spelling {
    char text[NAME_SPELLING_SIZE];
    int characters;
} spelling;

/* As NFC. False if it is too long for a spelling. */
bool name_compose(span name, spelling *composed);

/* The form in which names are compared: NFKC case folding, with the invisible left out. */
bool name_fold(span name, spelling *folded);

/* Whether any character is not a default ignorable, white space or the blank of Braille. */
bool name_is_visible(span name);

/* Whether a word has Latin letters beside Cyrillic or Greek ones, as an impostor's would. */
bool name_mixes_scripts(span name);

#endif
