#include "base/buffer.h"
#include "support/boards.h"

#define BYTES(literal) literal, sizeof(literal) - 1

static void assert_reads(const void *bytes, size_t size, const char *rows)
{
    ms_layout *layout = NULL;
    ms_layout *expected = board_layout(rows);
    ms_fault fault = {""};

    ck_assert_msg(ms_layout_read(bytes, size, &layout, &fault) == MS_OK, "%s", fault.text);
    assert_mines(layout, rows);
    ck_assert(ms_size_equals(layout->size, expected->size));
    ms_layout_free(expected);
    ms_layout_free(layout);
}

static void assert_refuses(const void *bytes, size_t size, const char *reason)
{
    ms_layout *layout = NULL;
    ms_fault fault;

    ck_assert_int_eq(ms_layout_read(bytes, size, &layout, &fault), MS_ERR_INVALID);
    ck_assert_msg(strstr(fault.text, reason), "no \"%s\" in \"%s\"", reason, fault.text);
    ck_assert_ptr_null(layout);
}

static const char *const savings[] = {
    "*..\n..*",
    "*..\n..*\n",
    "*..\r\n..*\r\n",
    "*..\r..*\r",
    "*00\n00*\n",
    "\n\n*..  \n \t\n  ..*\t\n\n",
    "2 3\r\n* 2 1\r\n1 2 *\r\n",
    "Width: 3\rBoard:\r*00\r00*\rEvents:\r",
};

START_TEST(text_is_read_however_it_was_saved)
{
    static const struct {
        const char *mark, *unit;
        size_t unit_bytes;
    } encodings[] = {
        {"", "_", 1},           {"\xEF\xBB\xBF", "_", 1}, {"", "_\0", 2},
        {"\xFF\xFE", "_\0", 2}, {"", "\0_", 2},           {"\xFE\xFF", "\0_", 2},
    };

    for (size_t i = 0; i < sizeof encodings / sizeof *encodings; i++) {
        buffer file = {0};

        buffer_add_text(&file, encodings[i].mark);
        for (const char *character = savings[_i]; *character; character++) {
            for (size_t byte = 0; byte < encodings[i].unit_bytes; byte++)
                buffer_add(&file, encodings[i].unit[byte] ? character : "", 1);
        }
        assert_reads(file.data, file.size, "*.. ..*");
        buffer_free(&file);
    }
}

static const char *const forms[] = {
    ("RawVF_Version: Rev7\nPlayer: \xB9\xF9\xCE\nWidth: 4\nHeight: 3\nMines: 2\nBoard:\n"
     "*000\n0000\n00*0\nEvents:\n0.00 start\n0.000 lc 1 1 (8 8)\n"),
    "Board:\n*000\n0000\n00*0",
    "  BOARD: \n\n*...\n....\n..*.\n\n  Events:",
    "*100\n1211\n01*1\n",
    "*1..\n1211\n.1*1\n",
    ("# MINESWEEPER-BOARD v0.1\n# mines: 7\ncomment: Board: [real]\nrows: 3\ncolumns: 4\nmines: "
     "2\n\n"
     "[real]\n*100\n1211\n01*1\n\n[view]\nUUUU\nUUUU\nUUUU\n"),
    "[real]\n*100\n1211\n01*1\n",
    "# Render: "
    "emoji\n[real]"
    "\n💣1️⃣0️⃣0️⃣\n1️⃣2️⃣1️⃣1️⃣\n0️⃣1️⃣💣1️⃣\n\n["
    "view]"
    "\n⬜⬜⬜⬜\n",
    "* . . .\n. . . .\n. . * .\n",
    "*\t0\t0\t0\n0\t0\t0\t0\n0\t0\t*\t0\n",
    "*, 1, 0, 0,\n1, 2, 1, 1,\n,,,,\n0, 1, *, 1,\n",
    "\"*\";\".\";\".\";\".\"\n\".\";\".\";\".\";\".\"\n\".\";\".\";\"*\";\".\"\n",
    "*\u00A0.\u00A0.\u00A0.\n....\n..*.\n",
    "```text\n*...\n....\n..*.\n```\n",
    "```*...\n....\n..*.```\n",
    "```txt *...\n....\n..*.\n```\n",
    "\t\t*...\t\t\n....\n..*.\n",
    "3 4\n*...\n....\n..*.\n",
    "3,4,,\n*,.,.,.\n.,.,.,.\n.,.,*,.\n",
    "3 4 2\n*100\n1211\n01*1\n",
};

START_TEST(a_board_is_read_in_each_form_that_people_keep_it_in)
{
    assert_reads(forms[_i], strlen(forms[_i]), "*... .... ..*.");
}

START_TEST(a_first_line_of_digits_is_a_row_where_it_fits_as_one_and_else_the_size)
{
    assert_reads(BYTES("1 1\n* 1\n1 1\n"), ".. *. ..");
    assert_reads(BYTES("1 1\n* 1\n1 1\n. .\n"), ".. *. .. ..");
    assert_reads(BYTES("2 2\n* *\n2 2\n"), ".. ** ..");
    assert_reads(BYTES("2 2\n* 1\n1 1\n"), "*. ..");
    assert_reads(BYTES("2 2\n* *\n. .\n"), "** ..");
    assert_reads(BYTES("1 3\n*..\n"), "*..");
}

START_TEST(emoji_are_read_in_utf_16_too)
{
    assert_reads(BYTES("\x3D\xD8\xA3\xDC\n\0.\0"), "* .");
    assert_reads(BYTES("\xFF\xFE\x3D\xD8\xA3\xDC\n\0"
                       "1\0\x0F\xFE\xE3\x20"),
                 "* .");
}

START_TEST(mbf_lists_column_then_row_in_any_order)
{
    assert_reads(BYTES("\3\2\0\2\2\1\1\0"), ".*. ..*");
    assert_reads(BYTES("\3\1\0\1\1\0"), ".*.");
}

START_TEST(text_that_has_the_length_of_an_mbf_file_is_still_text)
{
    buffer file = {0};

    /* As a header this counts 42 mines. */
    buffer_add(&file, BYTES("\xFE\xFF\0*\0\n\0."));
    while (file.size < 4 + 2 * 42)
        buffer_add(&file, BYTES("\0\n"));
    assert_reads(file.data, file.size, "* .");
    buffer_free(&file);
}

static const struct {
    const char *bytes;
    size_t size;
    const char *reason;
} faults[] = {
    {BYTES(""), "empty"},
    {BYTES(" \r\n\n"), "blank"},
    {BYTES("*....."), "--data-binary"},
    {BYTES("*.. ... \n"), "--data-binary"},
    {BYTES("*..\r\n\r\n.."), "line 1 has 3 cells, line 3 has 2"},
    {BYTES("*..\n .x."), "Line 2 has 'x' at column 3"},
    {BYTES("*..\n. ."), "line 1 has 3 cells, line 2 has 2"},
    {BYTES("*.\n.🚩"), "Line 2 has a stray character at column 2"},
    {BYTES("*,,.\n.,,*"), "Line 1 has an empty cell at column 3"},
    {BYTES("*\t1\t\t1\t*\n1\t1\t\t1\t1"), "Line 1 has an empty cell at column 5"},
    {BYTES("\t*\t.\n*\t.\t\n"), "Line 1 has an empty cell at column 1"},
    {BYTES("*\t\"\"\t.\n.\t\"\"\t."), "Line 1 has an empty cell at column 5"},
    {BYTES("*100\n1 3 1 1\n01*1"), "Line 2 has the digit 3 at column 3, which contradicts"},
    {BYTES("*100\n1211\n00*1"), "Line 3 has the digit 0 at column 2"},
    {BYTES("4 3\n*...\n....\n..*."), "it gives 4 for the rows, but there are 3"},
    {BYTES("2 3 2\n*..\n..."), "it gives 2 for the mines, but there are 1"},
    {BYTES("Height: 2\nWidth: 4\nBoard:\n*00\n000"), "line 2 contradicts the board: it gives 4"},
    {BYTES("rows: 3\n[real]\n*1\n11\n[view]\nUU"), "it gives 3 for the rows, but there are 2"},
    {BYTES("Board:\nEvents:\n"), "no rows"},
    {BYTES("RawVF_Version: Rev7\nWidth: 3\n"), "no \"Board:\" section"},
    {BYTES("rows: 1\n[view]\nUU"), "no [real] section"},
    {BYTES("4x3x2\nHHHH\nHH11\nHHH1\n"), "JSMinesweeper position"},
    {BYTES("{\"layout\":[\"*.\"]}"), "JSON"},
    {BYTES("\n[\n \"*.\",\n \"..\"\n]"), "JSON"},
    {BYTES("{\\rtf1 *.\\par ..}"), "RTF"},
    {BYTES("4\x91\7\x33\xE2\3\1\2\3\4[0|25.12.2026|"), "AVF replay"},
    {BYTES("*rmv\0\1\0\0"), "RMV replay"},
    {BYTES("\x89PNG\r\n\x1A\n"), "PNG image"},
    {BYTES("\3757zXZ\0\0\4"), "compressed with xz"},
    {BYTES("*..\r\n...\r\n\x1A"), "neither sound MBF nor text: byte 11 is a control character"},
    {BYTES("..\n.."), "no mines"},
    {BYTES("**\n**"), "no safe cell"},
    {BYTES("\xFF\xFE*\0\n\0."), "UTF-16 text is cut short"},
    {BYTES("\x1E\x10\0"), "3 of its 4 header bytes"},
    {BYTES("\t\t\0\n\1\1\2"), "cut short: its count of 10 mines calls for 24 bytes, but it has 7"},
    {BYTES("\t\t\0\1\1\1\n"), "too long"},
    {BYTES("\0\2\0\1\0\0"), "width of 0"},
    {BYTES("\2\0\0\1\0\0"), "height of 0"},
    {BYTES("\3\2\0\1\0\2"), "row 2, column 0 (counted from 0), outside"},
    {BYTES("\3\2\0\2\1\0\1\0"), "row 0, column 1 (counted from 0) twice"},
    {BYTES("\3\2\0\0"), "no mines"},
    {BYTES("\1\1\0\1\0\0"), "no safe cell"},
};

START_TEST(a_fault_is_named)
{
    assert_refuses(faults[_i].bytes, faults[_i].size, faults[_i].reason);
}

static buffer text_board(int rows, int cols)
{
    buffer file = {0};

    for (int i = 0; i < rows * cols; i++) {
        buffer_add_char(&file, i == 0 ? '*' : '.');
        if (i % cols == cols - 1)
            buffer_add_char(&file, '\n');
    }
    return file;
}

START_TEST(a_side_over_255_is_refused)
{
    buffer tall = text_board(256, 2);
    buffer wide = text_board(2, 256);

    assert_refuses(tall.data, tall.size, "256 rows");
    assert_refuses(wide.data, wide.size, "256 cells");
    buffer_free(&tall);
    buffer_free(&wide);
}

/* Among them, headers that begin like text, like JSON and like each byte-order mark. */
static const ms_size sizes[] = {
    {9, 9, 10},    {16, 30, 99},  {1, 2, 1},          {46, 42, 300},     {10, 123, 1},
    {254, 255, 9}, {255, 254, 9}, {187, 239, 0x8000}, {255, 255, 65024},
};

START_TEST(mbf_survives_a_round_trip_but_not_the_loss_of_a_byte)
{
    ms_random random = board_generator(_i);
    ms_layout *layout = NULL;
    buffer file = {0};
    buffer rows = {0};

    assert_ok(ms_layout_new(sizes[_i].rows, sizes[_i].cols, &layout));
    ck_assert_int_eq(ms_layout_write_mbf(layout, board_collect, &file), MS_ERR_INVALID);
    assert_ok(
        ms_layout_scatter(layout, sizes[_i].mines, (ms_cell){0, 0}, MS_FIRST_DIG_SAFE, &random));
    assert_ok(ms_layout_write_mbf(layout, board_collect, &file));
    buffer_add_text(&rows, board_mines(layout));
    assert_reads(file.data, file.size, buffer_text(&rows));
    assert_refuses(file.data, file.size - 1, "cut short");
    buffer_free(&rows);
    buffer_free(&file);
    ms_layout_free(layout);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("board files");
    TCase *tests = suite_add_case(suite, "board files");

    tcase_add_loop_test(tests, text_is_read_however_it_was_saved, 0, LENGTH_OF(savings));
    tcase_add_loop_test(tests, a_board_is_read_in_each_form_that_people_keep_it_in, 0,
                        LENGTH_OF(forms));
    tcase_add_test(tests, a_first_line_of_digits_is_a_row_where_it_fits_as_one_and_else_the_size);
    tcase_add_test(tests, emoji_are_read_in_utf_16_too);
    tcase_add_test(tests, mbf_lists_column_then_row_in_any_order);
    tcase_add_test(tests, text_that_has_the_length_of_an_mbf_file_is_still_text);
    tcase_add_loop_test(tests, a_fault_is_named, 0, LENGTH_OF(faults));
    tcase_add_test(tests, a_side_over_255_is_refused);
    tcase_add_loop_test(tests, mbf_survives_a_round_trip_but_not_the_loss_of_a_byte, 0,
                        LENGTH_OF(sizes));
    return suite;
}
