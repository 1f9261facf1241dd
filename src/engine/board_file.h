/* The readers behind ms_layout_read(), one for each format. */
#ifndef ENGINE_BOARD_FILE_H
#define ENGINE_BOARD_FILE_H

#include <minesweeper/formats.h>

#include <stdio.h>

enum {
    MBF_HEADER_BYTES = 4
};

/* Fills the fault from a printf format, and yields MS_ERR_INVALID. */
#define REFUSE(fault, ...)                                                                         \
    ((void)snprintf((fault)->text, sizeof((fault)->text), __VA_ARGS__), MS_ERR_INVALID)

/* `curl -d @file` drops line ends and zero bytes, which is how most files come to be damaged. */
#define CURL_ADVICE "With curl, send the file with --data-binary."

/* Both readers accept any number of mines, and leave judging it to the caller. */
ms_error msi_mbf_read(const uint8_t *bytes, size_t size, ms_layout **layout, ms_fault *fault);
ms_error msi_text_read(const uint8_t *bytes, size_t size, ms_layout **layout, ms_fault *fault);

/* What a file is, such as "a PNG image", if it is of a known kind that is no board; else NULL. */
const char *msi_foreign_binary_kind(const uint8_t *bytes, size_t size);
const char *msi_foreign_text_kind(const char *plain_text);

#define REFUSE_FOREIGN(fault, kind)                                                                \
    REFUSE(fault,                                                                                  \
           "The file is %s. Send MBF, RAWVF, Metasweeper's .board, or rows of '*' and '.'.", kind)

#endif
