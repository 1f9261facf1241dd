/* POST /import: board files as people really save them. */
#include "support/fixture.h"

#define BYTES(text) text, sizeof(text) - 1

typedef struct file {
    const char *bytes;
    size_t size;
} file;

static const reply *import(const char *bytes, size_t size)
{
    return client_send(user,
                       &(client_request){.target = API "/import", .body = bytes, .size = size});
}

static const reply *layout_of(const reply *imported)
{
    test_game game = play_adopt(user, imported);

    play_dig(&game, 0, 0);
    play_resign(&game);
    return play_replay(&game);
}

START_TEST(an_import_starts_a_custom_game)
{
    const reply *imported =
        client_post(user, API "/import?player=Ada&lang=en", "..*.\n....\n..*.\n");

    assert_json(imported, "{'game':'minesweeper','difficulty':'custom','rows':3,'cols':4,'mines':2,"
                          "'ranked':false,'status':'ready','player':'Ada',"
                          "'board':['####','####','####']}");
    ck_assert_str_ne(reply_text(imported, "message"), "");
    assert_problem(client_post(user, API "/import?seed=1", "*.\n..\n"), 400, "invalid_request",
                   "seed");
}

START_TEST(a_board_reads_the_same_however_it_was_saved)
{
    static const file files[] = {
        {BYTES("..*\n*..\n")},
        {BYTES("..*\n*..")},
        {BYTES("..*\r\n*..\r\n")},
        {BYTES("\xEF\xBB\xBF..*\r\n*..\r\n")},
        {BYTES("\n\n..*  \n\n*..\t\n\n\n")},
        {BYTES("00*\n*00\n")},
        {BYTES("2 3\n1, 2, *\n*, 2, 1\n")},
        {BYTES("rows: 2\n[real]\n12*\n*21\n\n[view]\nUUU\nUUU\n")},
        {BYTES("\"..*\\n*..\\n\"")},
        {BYTES("\xFF\xFE.\0.\0*\0\r\0\n\0*\0.\0.\0\r\0\n\0")},
        {BYTES("\xFE\xFF\0.\0.\0*\0\n\0*\0.\0.")},
        {BYTES("\3\2\0\2\2\0\0\1")},
        {BYTES("\3\2\0\2\0\1\2\0")},
    };

    for (int i = 0; i < LENGTH_OF(files); i++) {
        const reply *imported = import(files[i].bytes, files[i].size);

        require(imported->status == 200, "file %d is refused: %s", i, imported->body);
        assert_json(layout_of(imported), "{'layout':['..*','*..']}");
    }
}

START_TEST(the_servers_own_rawvf_is_read_back)
{
    test_game game = play_start(user, "{'layout':['.*.*'],'player':'Board:'}");

    play_dig(&game, 0, 1);
    const reply *saved = client_get(user, API "/replay?watchId=%s&format=rawvf", game.watch_id);
    assert_json(layout_of(import(saved->body, saved->size)), "{'layout':['.*.*']}");
}

START_TEST(mbf_is_known_by_its_length_even_where_it_looks_like_text)
{
    assert_json(import(BYTES("\t\t\0\1\1\1")), "{'rows':9,'cols':9,'mines':1}");
    assert_json(import(BYTES("{\n\0\1\1\1")), "{'rows':10,'cols':123,'mines':1}");
    assert_json(import(BYTES("\xFF\xFE\0\1\1\1")), "{'rows':254,'cols':255,'mines':1}");
}

START_TEST(text_of_one_line_is_refused_with_the_mend)
{
    const reply *refused = import(BYTES("..**.."));

    assert_problem(refused, 400, "invalid_request", NULL);
    assert_contains(reply_text(refused, "detail"), "--data-binary");
}

START_TEST(a_faulty_file_is_refused_with_its_fault_named)
{
    static const struct {
        file faulty;
        const char *word;
    } cases[] = {
        {{BYTES("")}, "empty"},
        {{BYTES("..*\n..\n")}, "ine 2"},
        {{BYTES("..*\n.x.\n")}, "ine 2"},
        {{BYTES("------boundary\r\nContent-Disposition: form-data\r\n\r\n*.\n")}, "multipart"},
        {{BYTES("11*\n*21\n")}, "contradicts the mines"},
        {{BYTES("3 3\n..*\n*..\n")}, "contradicts the board"},
        {{BYTES("{\"layout\":[\"*.\"]}")}, "JSON"},
        {{BYTES("\"\"")}, "empty"},
        {{BYTES("...\n...\n")}, "mine"},
        {{BYTES("**\n**\n")}, "safe cell"},
        {{BYTES("\3\2\0\2\2\0\0")}, "MBF"},
        {{BYTES("\3\2\0\1\3\0")}, "MBF"},
        {{BYTES("\3\2\0\2\1\1\1\1")}, "MBF"},
    };

    for (int i = 0; i < LENGTH_OF(cases); i++) {
        const reply *refused = import(cases[i].faulty.bytes, cases[i].faulty.size);

        assert_problem(refused, 400, "invalid_request", NULL);
        assert_contains(reply_text(refused, "detail"), cases[i].word);
    }
}

static const reply *import_sized(int rows, int cols)
{
    buffer text = {0};

    for (int i = 0; i < rows * cols; i++) {
        buffer_add_char(&text, i == 0 ? '*' : '.');
        if (i % cols == cols - 1)
            buffer_add_text(&text, "\r\n");
    }
    const reply *answer = import(text.data, text.size);

    buffer_free(&text);
    return answer;
}

START_TEST(a_text_board_has_sides_of_up_to_255)
{
    assert_json(import_sized(255, 255), "{'rows':255,'cols':255,'mines':1}");
    assert_problem(import_sized(256, 2), 400, "invalid_request", NULL);
    assert_problem(import_sized(2, 256), 400, "invalid_request", NULL);
}

Suite *test_suite(void)
{
    return fixture_suite(
        "import", an_import_starts_a_custom_game, a_board_reads_the_same_however_it_was_saved,
        the_servers_own_rawvf_is_read_back,
        mbf_is_known_by_its_length_even_where_it_looks_like_text,
        text_of_one_line_is_refused_with_the_mend, a_faulty_file_is_refused_with_its_fault_named,
        a_text_board_has_sides_of_up_to_255);
}
