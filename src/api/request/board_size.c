#include "api/request/board_size.h"

bool board_size_read(const arguments *given, ms_size *size, problem *found)
{
    if (!arguments_require_all(given, SIZE_FIELDS, found))
        return false;
    size->rows = arguments_number(given, FIELD_ROWS, 0);
    size->cols = arguments_number(given, FIELD_COLS, 0);
    size->mines = arguments_number(given, FIELD_MINES, 0);
    return ms_size_is_valid(*size) ||
           problem_invalid(found, "mines", "mines must be fewer than the board's %d cells.",
                           ms_size_cells(*size));
}
