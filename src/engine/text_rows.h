/* The lines of a plain text, and a run of them read as the rows of a board. */
#ifndef ENGINE_TEXT_ROWS_H
#define ENGINE_TEXT_ROWS_H

#include <minesweeper/formats.h>

/* What may stand between cells. The quotes are a spreadsheet's. */
#define MSI_SEPARATORS " \t,;\""

typedef struct msi_lines {
    const char *next, *end;
    size_t count; /* of those passed, blank ones too */
} msi_lines;

/* Without the blanks at its start, or the separators at its end. */
typedef struct msi_line {
    const char *text;
    size_t length;
    size_t number, indent;
} msi_line;

/* Takes the next line that holds more than separators or a Markdown fence. False at the end. */
bool msi_lines_take(msi_lines *lines, msi_line *line);

/*
 * Reads all of the lines as rows. If any cell is a digit from 1 to 8, the board is a solved one,
 * and every digit has to agree with the mines. Otherwise '0' is merely a safe cell.
 */
ms_error msi_rows_read(msi_lines rows, ms_layout **layout, ms_fault *fault);

#endif
