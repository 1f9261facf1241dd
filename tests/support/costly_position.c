#include "support/costly_position.h"

enum {
    ROWS = 11,
    COLS = 81,
};

/* A lattice of threes ties each hidden cell to its neighbours. A taller one is given up at once. */
void add_costly_position(buffer *body)
{
    buffer_add_text(body, "{\"mines\":251,\"board\":[");
    for (int row = 0; row < ROWS; row++) {
        buffer_add_text(body, row ? ",\"" : "\"");
        for (int col = 0; col < COLS; col++)
            buffer_add_char(body, row % 2 && col % 2 ? '3' : '#');
        buffer_add_char(body, '"');
    }
    buffer_add_text(body, "]}");
}
