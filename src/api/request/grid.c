#include "api/request/grid.h"

bool grid_read(const arguments *given, field which, const char *allowed, ms_size *size,
               buffer *cells, problem *found)
{
    const json_t *rows = given->values[which].list;
    const char *name = field_name(which);

    size->rows = (int)json_array_size(rows);
    for (int row = 0; row < size->rows; row++) {
        const char *text = json_string_value(json_array_get(rows, (size_t)row));
        if (!text)
            return problem_invalid(found, name, "Row %d of %s is not a string.", row, name);

        span line = span_trim(span_of(text));
        size_t known = strspn(line.text, allowed);
        if (known < line.length)
            return problem_invalid(found, name, "Row %d, column %zu of %s is not one of \"%s\".",
                                   row, known, name, allowed);
        if (line.length == 0 || line.length > MS_MAX_SIDE)
            return problem_invalid(found, name, "Row %d of %s has %zu cells; it needs 1 to %d.",
                                   row, name, line.length, MS_MAX_SIDE);
        if (row > 0 && line.length != (size_t)size->cols)
            return problem_invalid(found, name, "Row %d of %s has %zu cells, but row 0 has %d.",
                                   row, name, line.length, size->cols);
        size->cols = (int)line.length;
        buffer_add(cells, line.text, line.length);
    }
    return !cells->failed || problem_out_of_memory(found);
}
