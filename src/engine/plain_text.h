/* Text in one form, however an editor has saved it. */
#ifndef ENGINE_PLAIN_TEXT_H
#define ENGINE_PLAIN_TEXT_H

#include <minesweeper/formats.h>

enum {
    MSI_STRAY = 0x7F /* stands for a character that is not ASCII */
};

/* The bytes of UTF-8 or UTF-16 before the first control character, tabs and line ends aside. */
size_t msi_text_size(const uint8_t *bytes, size_t size);

/*
 * Makes a string, for the caller to free, of bytes that are text. It has a byte for each character:
 * '\n' for any line end, ' ' for any space, '*' for the bomb emoji and a digit for its keycap.
 */
ms_error msi_plain_text(const uint8_t *bytes, size_t size, char **plain, ms_fault *fault);

#endif
