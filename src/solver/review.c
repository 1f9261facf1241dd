/*
 * One position follows the game from move to move, as the player's knowledge does. What is once
 * proved stays proved, so most moves need only a look-up, and layouts are counted only for the
 * moves that one or two numbers do not justify.
 */
#include <minesweeper/review.h>

#include "solver/count.h"
#include "solver/deduce.h"
#include "solver/prove.h"

#include <limits.h>
#include <string.h>

enum {
    STEPS_TO_GRADE = 80 * 1000 * 1000,
    STEPS_TO_PROVE = 20 * 1000 * 1000, /* apart, so that no explanation costs a later grade */
    STEPS_PER_CELL = 2,
};

typedef struct reviewer {
    ms_game *game;      /* after the move in hand */
    ms_changes changes; /* what that move changed */
    char *seen;         /* the numbers before it, and MS_SHOW_HIDDEN elsewhere */
    msi_position position;
    double *risks;
    int64_t proof_steps;
    ms_review *review;
} reviewer;

/* The cells that a move dug itself, leaving out those that a flood opened further away. */
typedef struct dug_cells {
    int indexes[8];
    int count;
} dug_cells;

static dug_cells find_dug(const reviewer *r, const ms_move *move)
{
    ms_view after = ms_game_view(r->game);
    dug_cells dug = {.indexes = {ms_size_index(after.size, move->cell)}};
    int candidates = 1;

    if (move->action == MS_CHORD)
        candidates = ms_size_neighbours(after.size, dug.indexes[0], dug.indexes);
    for (int i = 0; i < candidates; i++) {
        int index = dug.indexes[i];

        if (r->seen[index] == MS_SHOW_HIDDEN &&
            (ms_shows_number(after.cells[index]) || after.cells[index] == MS_SHOW_HIT_MINE))
            dug.indexes[dug.count++] = index;
    }
    return dug;
}

static int spot_of(const reviewer *r, int index)
{
    return msi_position_spot(&r->position, ms_size_cell(r->position.size, index));
}

static bool are_proved_safe(const reviewer *r, const dug_cells *dug)
{
    for (int i = 0; i < dug->count; i++)
        if (r->position.squares[spot_of(r, dug->indexes[i])].state != MSI_SAFE)
            return false;
    return true;
}

/* Fills `risks`, and settles the cells that are certain. */
static ms_error count_risks(reviewer *r)
{
    msi_position *position = &r->position;

    if (!msi_work_spend(position->work, (int64_t)STEPS_PER_CELL * position->spot_count))
        return MS_ERR_TOO_COMPLEX;
    msi_position_prune(position);
    return msi_settle_by_counting(position, r->risks, NULL);
}

/* The nearest to `from` among the unopened cells of least risk. */
static ms_cell find_safest(const reviewer *r, ms_cell from, double *least_risk)
{
    ms_size size = r->position.size;
    ms_cell safest = from;
    int nearest = INT_MAX;

    *least_risk = 1;
    for (int index = 0; index < ms_size_cells(size); index++) {
        if (r->seen[index] != MS_SHOW_HIDDEN || r->risks[index] > *least_risk)
            continue;

        ms_cell cell = ms_size_cell(size, index);
        int distance = msi_squared_distance(cell, from);
        if (r->risks[index] < *least_risk || distance < nearest) {
            *least_risk = r->risks[index];
            nearest = distance;
            safest = cell;
        }
    }
    return safest;
}

/* A review has many proofs, so it leaves out one that there was no time to shorten. */
static ms_error prove_briefly(reviewer *r, const ms_view *before, ms_verdict *verdict)
{
    ms_error error = msi_prove_cell(before, verdict->better, &r->proof_steps, &verdict->proof);

    if (r->proof_steps <= 0) {
        ms_proof_free(verdict->proof);
        verdict->proof = NULL;
    }
    return error;
}

/* Proves `better` if it is safe, and otherwise lets the solver improve on it. */
static ms_error advise(reviewer *r, ms_verdict *verdict)
{
    ms_view before = {r->position.size, r->seen};
    ms_analysis *analysis = NULL;

    /* Only a blunder has no safe cell, and it ends the game: so this analysis is the only one. */
    ms_error error = verdict->least_risk == 0 ? prove_briefly(r, &before, verdict)
                                              : ms_view_analyze(&before, &analysis);
    if (analysis)
        verdict->better = analysis->best;
    ms_analysis_free(analysis);
    return error == MS_ERR_TOO_COMPLEX ? MS_OK : error;
}

static ms_error grade(reviewer *r, const dug_cells *dug, ms_verdict *verdict)
{
    msi_deduce_pairs(&r->position); /* a real game holds no contradiction */
    if (are_proved_safe(r, dug))
        return MS_OK;

    ms_error error = count_risks(r);
    if (error) {
        verdict->grade = MS_GRADE_UNKNOWN;
        return error == MS_ERR_TOO_COMPLEX ? MS_OK : error;
    }
    for (int i = 0; i < dug->count; i++)
        if (r->risks[dug->indexes[i]] > verdict->risk)
            verdict->risk = r->risks[dug->indexes[i]];
    if (verdict->risk == 0)
        return MS_OK;

    ms_cell safest = find_safest(r, verdict->cell, &verdict->least_risk);
    if (verdict->risk < 1 && verdict->least_risk > 0) {
        verdict->grade = MS_GRADE_FORCED;
        return MS_OK;
    }
    verdict->grade = verdict->risk == 1 ? MS_GRADE_BLUNDER : MS_GRADE_NEEDLESS;
    verdict->has_better = true;
    verdict->better = safest;
    return advise(r, verdict);
}

static ms_error add_verdict(reviewer *r, const ms_move *move)
{
    dug_cells dug = find_dug(r, move);

    if (dug.count == 0)
        return MS_OK;

    ms_review *review = r->review;
    ms_state after = ms_game_state(r->game, move->at_ms);
    ms_verdict *verdict = &review->verdicts[review->verdict_count++];
    *verdict = (ms_verdict){
        .version = after.version,
        .action = move->action,
        .cell = move->cell,
        .hit_mine = after.status == MS_LOST,
        .grade = MS_GRADE_SAFE,
    };

    ms_error error = grade(r, &dug, verdict);
    review->counts[verdict->grade]++;
    if (!verdict->hit_mine)
        review->luck *= 1 - verdict->risk;
    return error;
}

/* Shows the solver the numbers that the move in hand opened. */
static void learn(reviewer *r)
{
    ms_view after = ms_game_view(r->game);

    for (int i = 0; i < r->changes.count; i++) {
        int index = r->changes.indexes[i];
        int spot = spot_of(r, index);

        if (!ms_shows_number(after.cells[index]))
            continue;
        if (r->position.squares[spot].state == MSI_UNKNOWN)
            msi_position_settle(&r->position, spot, MSI_SAFE);
        msi_position_open(&r->position, spot, after.cells[index] - '0');
        r->seen[index] = after.cells[index];
    }
}

static ms_error follow(reviewer *r, const ms_move *move)
{
    bool has_begun = ms_game_state(r->game, move->at_ms).status != MS_READY;
    ms_error error = ms_game_play(r->game, move, &r->changes);

    if (!error && has_begun && (move->action == MS_DIG || move->action == MS_CHORD))
        error = add_verdict(r, move);
    if (!error)
        learn(r);
    return error;
}

static ms_review *new_review(const ms_replay *replay)
{
    /* Each graded move digs a cell of its own. */
    size_t cells = (size_t)ms_size_cells(replay->layout->size);
    size_t most = replay->move_count < cells ? replay->move_count : cells;
    struct {
        ms_review review;
        ms_verdict verdicts[];
    } *block = malloc(sizeof *block + most * sizeof(ms_verdict));

    if (!block)
        return NULL;
    block->review = (ms_review){.verdicts = block->verdicts, .luck = 1};
    return &block->review;
}

static ms_error prepare(reviewer *r, const ms_replay *replay, msi_work *work)
{
    ms_error error = ms_game_new(replay->setup, &r->game);

    if (!error)
        error = ms_game_lay(r->game, replay->layout);
    if (!error)
        error = msi_position_init(&r->position, replay->layout->size, work);
    if (error)
        return error;

    int cells = ms_size_cells(replay->layout->size);
    r->changes.indexes = msi_work_take(work, cells, sizeof *r->changes.indexes);
    r->seen = msi_work_take(work, cells, sizeof *r->seen);
    r->risks = msi_work_take(work, cells, sizeof *r->risks);
    r->review = new_review(replay);
    if (!r->changes.indexes || !r->seen || !r->risks || !r->review)
        return MS_ERR_MEMORY;
    memset(r->seen, MS_SHOW_HIDDEN, (size_t)cells);
    return MS_OK;
}

ms_error ms_replay_review(const ms_replay *replay, ms_review **review)
{
    msi_work work = {.steps = STEPS_TO_GRADE};
    reviewer r = {.proof_steps = STEPS_TO_PROVE};
    ms_error error = prepare(&r, replay, &work);

    for (size_t i = 0; !error && i < replay->move_count; i++)
        error = follow(&r, &replay->moves[i]);
    ms_game_free(r.game);
    msi_work_free(&work);
    if (error)
        ms_review_free(r.review);
    else
        *review = r.review;
    return error;
}

void ms_review_free(ms_review *review)
{
    for (int i = 0; review && i < review->verdict_count; i++)
        ms_proof_free(review->verdicts[i].proof);
    free(review);
}
