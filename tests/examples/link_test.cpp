// Calls a function of each header from C++, which links only if they are all declared extern "C".
#include <minesweeper/minesweeper.h>

#include <iostream>

int main()
{
    ms_layout *layout = nullptr;
    ms_game *game = nullptr;
    ms_review *review = nullptr;
    ms_fault fault;
    ms_setup setup{};
    const ms_move moves[] = {{MS_DIG, {1, 1}, MS_MARK_NONE, 0}, {MS_DIG, {0, 1}, MS_MARK_NONE, 0}};
    double probabilities[4];

    setup.key = ms_key_from_seed("C++", 3);
    ms_error error = ms_layout_read("*.\n..", 5, &layout, &fault);
    if (!error) {
        const ms_replay replay{&setup, layout, moves, 2, nullptr};

        setup.size = layout->size;
        error = ms_replay_review(&replay, &review);
    }
    if (!error)
        error = ms_game_new(&setup, &game);
    if (!error) {
        const ms_view view = ms_game_view(game);

        error = ms_view_probabilities(&view, probabilities);
    }

    bool works = !error && review->counts[MS_GRADE_FORCED] == 1 && probabilities[0] == 0.25 &&
                 ms_size_is_valid(ms_difficulty_find("easy")->size) &&
                 ms_number_start(&setup.key).secret >= MS_NUMBER_MIN;
    if (!works)
        std::cerr << "the library fails from C++: " << ms_error_text(error) << '\n';
    ms_review_free(review);
    ms_game_free(game);
    ms_layout_free(layout);
    return works ? 0 : 1;
}
