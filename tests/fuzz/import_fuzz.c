/* Board files: MBF, and text in each of its forms. */
#include "fuzz/fuzz.h"

#include <minesweeper/formats.h>

/* Frees the file. */
static void expect_to_read(buffer *file, const ms_layout *layout)
{
    ms_layout *again;
    ms_fault fault;

    assert(ms_layout_read(file->data, file->size, &again, &fault) == MS_OK);
    assert(memcmp(&again->size, &layout->size, sizeof layout->size) == 0);
    assert(memcmp(again->is_mine, layout->is_mine, (size_t)ms_size_cells(layout->size)) == 0);
    ms_layout_free(again);
    buffer_free(file);
}

static void expect_mbf_round_trip(const ms_layout *layout)
{
    buffer file = {0};

    assert(ms_layout_write_mbf(layout, fuzz_write, &file) == MS_OK);
    expect_to_read(&file, layout);
}

static void expect_rawvf_round_trip(const ms_layout *layout)
{
    const bool *first_mine = memchr(layout->is_mine, true, (size_t)ms_size_cells(layout->size));
    const ms_move dig = {MS_DIG,
                         .cell = ms_size_cell(layout->size, (int)(first_mine - layout->is_mine))};
    const ms_replay lost = {&(ms_setup){.size = layout->size}, layout, &dig, 1, "Board:"};
    buffer file = {0};

    assert(ms_replay_write_rawvf(&lost, fuzz_write, &file) == MS_OK);
    expect_to_read(&file, layout);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ms_layout *layout;
    ms_fault fault = {0};

    if (ms_layout_read(data, size, &layout, &fault) == MS_OK) {
        assert(ms_size_is_valid(layout->size));
        expect_mbf_round_trip(layout);
        expect_rawvf_round_trip(layout);
        ms_layout_free(layout);
        return 0;
    }
    assert(fault.text[0]);
    for (const char *at = fault.text; *at; at++)
        assert(*at >= ' ' && *at <= '~');
    return 0;
}
