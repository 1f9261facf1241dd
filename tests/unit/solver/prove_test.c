#include "support/positions.h"

#include <stdlib.h>

static ms_proof *proof_of(ms_view view, ms_random *random)
{
    ms_proof *proof = NULL;
    ms_error error = ms_view_prove(&view, random, &proof);

    require(!error, "%s", ms_error_text(error));
    return proof;
}

/* What is known, a bit for each cell. */
typedef struct knowledge {
    uint64_t safe, mined;
} knowledge;

/* Adds whatever holds in all the layouts that agree with what is known. */
static void learn(knowledge *known, uint64_t cells, const small_position *position, int a, int b)
{
    uint64_t open = cells & ~known->safe & ~known->mined;
    uint64_t choice = 0;
    uint64_t ever = 0;
    uint64_t always = open;

    do {
        uint64_t mines = known->mined | choice;

        if (mines_around(position->size, mines, a) == position->cells[a] - '0' &&
            mines_around(position->size, mines, b) == position->cells[b] - '0') {
            ever |= choice;
            always &= choice;
        }
        choice = (choice - open) & open;
    } while (choice);
    known->safe |= open & ~ever;
    known->mined |= always;
}

/* The cells that a chain of steps proves safe, each step by brute force on one number or two. */
static uint64_t safe_by_steps(const small_position *position, bool with_pairs)
{
    int cells = ms_size_cells(position->size);
    uint64_t rings[SMALL_MAX_CELLS] = {0};
    knowledge known = {0};
    knowledge before;

    for (int i = 0; i < cells * cells; i++)
        if (ms_shows_number(position->cells[i / cells]) &&
            !ms_shows_number(position->cells[i % cells]) &&
            position->cells[i % cells] != SHOW_BLANK &&
            mines_around(position->size, (uint64_t)1 << i % cells, i / cells))
            rings[i / cells] |= (uint64_t)1 << i % cells;
    do {
        before = known;
        for (int a = 0; a < cells; a++)
            for (int b = a; b < (with_pairs ? cells : a + 1); b++)
                if (rings[a] & rings[b])
                    learn(&known, rings[a] | rings[b], position, a, b);
    } while (known.safe != before.safe || known.mined != before.mined);
    return known.safe;
}

static uint64_t safe_by(small_position position, ms_reason reason)
{
    if (reason <= MS_REASON_PAIR)
        return safe_by_steps(&position, reason == MS_REASON_PAIR);
    if (reason == MS_REASON_SEARCH)
        position.size.mines = ANY_TOTAL;
    return surely_safe(&position);
}

/* Whether the proof holds with no numbers but its own, less the one at `left_out`. */
static bool holds(const small_position *position, const ms_proof *proof, int left_out)
{
    small_position bare = *position;

    for (int i = 0; i < ms_size_cells(bare.size); i++)
        if (ms_shows_number(bare.cells[i]))
            bare.cells[i] = SHOW_BLANK;
    for (int i = 0; i < proof->because_count; i++) {
        int index = ms_size_index(bare.size, proof->because[i]);

        require(ms_shows_number(position->cells[index]), "a cause is no number");
        if (i != left_out)
            bare.cells[index] = position->cells[index];
    }
    return safe_by(bare, proof->reason) >> ms_size_index(bare.size, proof->cell) & 1;
}

static void check_proof(const small_position *position, const ms_proof *proof)
{
    for (ms_reason simpler = MS_REASON_SINGLE; simpler < proof->reason; simpler++)
        require(!safe_by(*position, simpler), "reason %d would do for %d", simpler, proof->reason);
    if (proof->reason == MS_REASON_GUESS) {
        require(proof->because_count == 0, "a guess has causes");
        return;
    }
    require(holds(position, proof, -1), "the causes are not enough");
    for (int i = 0; i < proof->because_count; i++)
        require(!holds(position, proof, i), "cause %d could be spared", i);
}

START_TEST(a_proof_has_the_simplest_reason_and_just_enough_numbers)
{
    ms_random random = board_generator(3);
    int seen[MS_REASON_GUESS + 1] = {0};

    for (int i = 0; i < 20000; i++) {
        small_position position = random_small_position(&random);
        ms_proof *proof = proof_of(small_view(&position), &random);

        /* The rare kinds get as much checking as the common. */
        if (seen[proof->reason]++ < 150)
            check_proof(&position, proof);
        ms_proof_free(proof);
    }
    for (int i = 0; i < LENGTH_OF(seen); i++)
        ck_assert_int_ge(seen[i], 20);
}

/* The cells that many proofs of a position pick, a bit each. */
static unsigned picks_of(small_position position)
{
    ms_random random = board_generator(4);
    unsigned picks = 0;

    for (int i = 0; i < 100; i++) {
        ms_proof *proof = proof_of(small_view(&position), &random);

        require(proof->reason == MS_REASON_SINGLE, "the reason is %d", proof->reason);
        picks |= 1U << ms_size_index(position.size, proof->cell);
        ms_proof_free(proof);
    }
    return picks;
}

START_TEST(any_proved_cell_may_be_picked_but_a_flagged_one_comes_last)
{
    ck_assert_uint_eq(picks_of(small_position_of(1, LIST("0##", "?##"))), 1 << 1 | 1 << 3 | 1 << 4);
    ck_assert_uint_eq(picks_of(small_position_of(1, LIST("0F#", "#F#"))), 1 << 3);
    ck_assert_uint_eq(picks_of(small_position_of(1, LIST("0F#", "FF#"))), 1 << 1 | 1 << 3 | 1 << 4);
}

START_TEST(a_flag_proves_nothing)
{
    ms_random random = board_generator(5);
    ms_proof *proof = proof_of((ms_view){{2, 2, 1}, "1F##"}, &random);

    ck_assert_int_eq(proof->reason, MS_REASON_GUESS);
    ms_proof_free(proof);
}

START_TEST(a_contradiction_proves_nothing)
{
    ms_random random = board_generator(6);
    ms_proof *proof = NULL;

    ck_assert_int_eq(ms_view_prove(&(ms_view){{1, 3, 1}, "0#1"}, &random, &proof),
                     MS_ERR_IMPOSSIBLE);
    ck_assert_ptr_null(proof);
}

START_TEST(a_cell_off_the_board_has_no_proof)
{
    ms_proof *proof = NULL;

    ck_assert_int_eq(ms_view_prove_cell(&(ms_view){{1, 3, 1}, "0##"}, (ms_cell){0, 3}, &proof),
                     MS_ERR_INVALID);
    ck_assert_int_eq(ms_view_prove_cell(&(ms_view){{60000, 60000, 1}, ""}, (ms_cell){0, 0}, &proof),
                     MS_ERR_INVALID);
    ck_assert_ptr_null(proof);
}

START_TEST(a_proof_on_a_huge_board_still_rests_on_few_numbers)
{
    ms_random random = board_generator(7);
    ms_view view = huge_lattice_view(13000, 2);
    ms_proof *proof = proof_of(view, &random);

    ck_assert_int_eq(proof->reason, MS_REASON_SINGLE);
    ck_assert(proof->because_count >= 1 && proof->because_count <= 8);
    ms_proof_free(proof);
    free((char *)view.cells);
}

START_TEST(a_cell_stays_proved_when_its_numbers_are_too_many_to_thin_out)
{
    enum {
        SIDE = 99,
        BLOCKS = SIDE / 3 * SIDE / 3
    };
    static char cells[SIDE * SIDE];
    ms_proof *proof = NULL;

    /* Each block of nine has a mine in the middle, but for the first, which is all hidden. */
    for (int row = 0; row < SIDE; row++) {
        for (int col = 0; col < SIDE; col++)
            cells[row * SIDE + col] =
                (row < 3 && col < 3) || (row % 3 == 1 && col % 3 == 1) ? MS_SHOW_HIDDEN : '1';
    }
    ck_assert_int_eq(
        ms_view_prove_cell(&(ms_view){{SIDE, SIDE, BLOCKS - 1}, cells}, (ms_cell){0, 0}, &proof),
        MS_OK);
    ck_assert_int_eq(proof->reason, MS_REASON_COUNT);
    ms_proof_free(proof);
}

START_TEST(beyond_the_budget_the_reason_is_a_guess)
{
    ms_size size = {MS_MAX_SIDE, MS_MAX_SIDE, 24000};
    char *cells = allocated(malloc((size_t)ms_size_cells(size)));
    ms_random random = board_generator(8);

    for (int i = 0; i < ms_size_cells(size); i++)
        cells[i] = i / size.cols % 2 && i % size.cols % 2 ? '3' : MS_SHOW_HIDDEN;

    ms_proof *proof = proof_of((ms_view){size, cells}, &random);
    ck_assert_int_eq(proof->reason, MS_REASON_GUESS);
    ms_proof_free(proof);
    free(cells);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("proofs");
    TCase *proofs = suite_add_case(suite, "proofs");

    tcase_add_test(proofs, a_proof_has_the_simplest_reason_and_just_enough_numbers);
    tcase_add_test(proofs, any_proved_cell_may_be_picked_but_a_flagged_one_comes_last);
    tcase_add_test(proofs, a_flag_proves_nothing);
    tcase_add_test(proofs, a_contradiction_proves_nothing);
    tcase_add_test(proofs, a_cell_off_the_board_has_no_proof);
    tcase_add_test(proofs, a_proof_on_a_huge_board_still_rests_on_few_numbers);
    tcase_add_test(proofs, a_cell_stays_proved_when_its_numbers_are_too_many_to_thin_out);
    tcase_add_test(proofs, beyond_the_budget_the_reason_is_a_guess);
    return suite;
}
