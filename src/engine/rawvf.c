/*
 * RAWVF records a game as mouse events. A move does not say how many clicks it stands for, so the
 * game is played through twice: once for the results in the header, and once for the clicks.
 */
#include <minesweeper/formats.h>

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    CELL_PIXELS = 16,
    LINE_BYTES = 128,
};

/* Remembers a failure, so that it is checked once, at the end. */
struct output {
    ms_writer *write;
    void *context;
    bool failed;
};

static void put_bytes(struct output *out, const void *bytes, size_t size)
{
    out->failed = out->failed || !out->write(out->context, bytes, size);
}

__attribute__((format(printf, 2, 3))) static void put(struct output *out, const char *format, ...)
{
    char line[LINE_BYTES];
    va_list arguments;

    va_start(arguments, format);
    int length = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (length < 0 || (size_t)length >= sizeof line)
        out->failed = true;
    else
        put_bytes(out, line, (size_t)length);
}

static void put_seconds(struct output *out, int64_t ms)
{
    put(out, "%" PRId64 ".%03d", ms / 1000, (int)(ms % 1000));
}

/* The length of the character at `text` if some reader would end a line there, else 0. */
static size_t line_break_length(const char *text)
{
    static const char *const unicode_breaks[] = {"\xC2\x85", "\xE2\x80\xA8", "\xE2\x80\xA9"};

    if ((unsigned char)*text < ' ')
        return 1;
    for (size_t i = 0; i < sizeof unicode_breaks / sizeof *unicode_breaks; i++) {
        if (strncmp(text, unicode_breaks[i], strlen(unicode_breaks[i])) == 0)
            return strlen(unicode_breaks[i]);
    }
    return 0;
}

static void put_name(struct output *out, const char *name)
{
    while (*name) {
        size_t skipped = line_break_length(name);

        put_bytes(out, skipped ? " " : name, 1);
        name += skipped ? skipped : 1;
    }
}

/* The format's own levels, which go by size. */
static const char *level_name(ms_size size)
{
    static const struct {
        const char *name;
        ms_size size;
    } levels[] = {
        {"Beginner", {8, 8, 10}},
        {"Beginner", {9, 9, 10}},
        {"Intermediate", {16, 16, 40}},
        {"Expert", {16, 30, 99}},
    };

    for (size_t i = 0; i < sizeof levels / sizeof *levels; i++) {
        if (ms_size_equals(levels[i].size, size))
            return levels[i].name;
    }
    return "Custom";
}

static void put_header(struct output *out, const ms_replay *replay, const ms_state *end, int bbbv)
{
    ms_size size = replay->layout->size;

    put(out, "RawVF_Version: Rev7\nProgram: minesweeperd\nPlayer: ");
    put_name(out, replay->player ? replay->player : "Anonymous");
    put(out, "\nLevel: %s\n", level_name(size));
    put(out, "Width: %d\nHeight: %d\nMines: %d\n", size.cols, size.rows, size.mines);
    put(out, "Marks: On\nMode: Classic\nTime: ");
    put_seconds(out, end->elapsed_ms);
    put(out, "\nBBBV: %d\nStatus: %s\n", bbbv, end->status == MS_WON ? "won" : "lost");
}

static void put_board(struct output *out, const ms_layout *layout)
{
    ms_size size = layout->size;
    char line[MS_MAX_SIDE + 1];

    put(out, "Board:\n");
    for (int row = 0; row < size.rows; row++) {
        for (int col = 0; col < size.cols; col++)
            line[col] = layout->is_mine[row * size.cols + col] ? '*' : '0';
        line[size.cols] = '\n';
        put_bytes(out, line, (size_t)size.cols + 1);
    }
}

/* Every event is in the middle of its cell. */
static void put_event(struct output *out, const char *name, ms_cell cell, int64_t ms)
{
    put_seconds(out, ms);
    put(out, " %s %d %d (%d %d)\n", name, cell.col + 1, cell.row + 1,
        cell.col * CELL_PIXELS + CELL_PIXELS / 2, cell.row * CELL_PIXELS + CELL_PIXELS / 2);
}

/* A press and a release of the button 'l', 'm' or 'r'. */
static void put_click(struct output *out, char button, ms_cell cell, int64_t ms)
{
    put_event(out, (char[]){button, 'c', '\0'}, cell, ms);
    put_event(out, (char[]){button, 'r', '\0'}, cell, ms);
}

/* Right-clicks a cell that shows `shown` until it has `mark`. */
static void put_marking(struct output *out, char shown, ms_mark mark, ms_cell cell, int64_t ms)
{
    static const char cycle[] = {MS_SHOW_HIDDEN, MS_SHOW_FLAG, MS_SHOW_QUESTION};
    static const int places[] = {[MS_MARK_NONE] = 0, [MS_MARK_FLAG] = 1, [MS_MARK_QUESTION] = 2};
    const char *from = memchr(cycle, shown, sizeof cycle);

    if (!from)
        return;
    for (int place = (int)(from - cycle); place != places[mark]; place = (place + 1) % 3)
        put_click(out, 'r', cell, ms);
}

/* Plays a move that is known to be legal, and writes its clicks. */
static ms_error put_move(struct output *out, ms_game *game, const ms_move *move)
{
    ms_view view = ms_game_view(game);
    ms_state before = ms_game_state(game, move->at_ms);

    /* The format cannot resign. A viewer plays up to the last event, so the mouse stirs then. */
    if (move->action == MS_RESIGN) {
        put_event(out, "mv", before.last_move.cell, before.elapsed_ms);
        return MS_OK;
    }

    char shown = view.cells[ms_size_index(view.size, move->cell)];
    ms_error error = ms_game_play(game, move, NULL);
    if (error)
        return error;

    ms_state after = ms_game_state(game, move->at_ms);
    if (move->action == MS_FLAG) {
        put_marking(out, shown, after.last_move.mark, move->cell, after.elapsed_ms);
    } else if (move->action == MS_CHORD) {
        /* Viewers chord a zero even where a flag beside it forbids that, so leave those out. */
        if (shown != '0' || after.opened > before.opened)
            put_click(out, 'm', move->cell, after.elapsed_ms);
    } else {
        if (move->action == MS_HINT)
            put_marking(out, shown, MS_MARK_NONE, move->cell, after.elapsed_ms);
        put_click(out, 'l', move->cell, after.elapsed_ms);
    }
    return MS_OK;
}

/* `*game` is the caller's to free, even after a failure. */
static ms_error start(const ms_replay *replay, ms_game **game)
{
    ms_error error = ms_game_new(replay->setup, game);

    return error ? error : ms_game_lay(*game, replay->layout);
}

static ms_error find_results(const ms_replay *replay, ms_state *end, ms_stats *stats)
{
    ms_game *game = NULL;
    ms_error error = start(replay, &game);

    for (size_t i = 0; !error && i < replay->move_count; i++)
        error = ms_game_play(game, &replay->moves[i], NULL);
    if (!error)
        error = ms_game_stats(game, stats);
    if (!error)
        *end = ms_game_state(game, 0);
    ms_game_free(game);
    return error;
}

static ms_error put_events(struct output *out, ms_game *game, const ms_replay *replay)
{
    ms_error error = MS_OK;

    put(out, "Events:\n");
    for (size_t i = 0; !error && i < replay->move_count; i++)
        error = put_move(out, game, &replay->moves[i]);
    return error;
}

ms_error ms_replay_write_rawvf(const ms_replay *replay, ms_writer *write, void *context)
{
    struct output out = {write, context, false};
    ms_state end;
    ms_stats stats;
    ms_game *game = NULL;

    ms_error error = find_results(replay, &end, &stats);
    if (!error)
        error = start(replay, &game);
    if (error)
        return error;

    put_header(&out, replay, &end, stats.bbbv);
    put_board(&out, replay->layout);
    error = put_events(&out, game, replay);
    ms_game_free(game);
    return out.failed ? MS_ERR_MEMORY : error;
}
