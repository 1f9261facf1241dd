#include "solver/lookahead.h"

#include "solver/candidates.h"
#include "solver/count.h"

/* A dig that needs no guess is worth this much more than one that is merely very safe. */
static const double PROGRESS_BONUS = 0.04;
/* The second safest cell counts too, since one guess is often not enough. */
static const double RUNNER_UP_WEIGHT = 0.2;
/* Numbers that a cell is this unlikely to show, together, are not tried. */
static const double NEGLIGIBLE_SHARE = 1e-3;
/* Scores closer than this tie, and the earlier candidate stays. */
static const double ROUNDING = 1e-9;

/* The two lowest risks among the cells that are worth digging. */
typedef struct prospects {
    double lowest, next;
} prospects;

/* One number that a guess may show. */
typedef struct outcome {
    double chance;
    double cost; /* the risk of the dig after it, and the bonus if that is a guess */
} outcome;

static void note_risk(prospects *p, double risk)
{
    if (risk < p->lowest)
        *p = (prospects){risk, p->lowest};
    else if (risk < p->next)
        p->next = risk;
}

/* The cells that the guess has settled start at `since` on the trail. */
static double cost_of_next_dig(const msi_position *position, const msi_odds *odds, int since)
{
    prospects p = {0.5, 0.5};

    for (int i = since; i < position->settled.count; i++) {
        int spot = position->settled.at[i];

        if (position->squares[spot].state == MSI_SAFE && !msi_is_dead(position, spot))
            return 0;
    }
    for (int i = 0; i < odds->interior_count && i < 2; i++)
        note_risk(&p, odds->interior_risk);
    for (int i = 0; i < odds->frontier.group_count; i++) {
        const msi_group *group = &odds->frontier.groups[i];

        for (int j = 0; j < group->size && group->risk < p.next; j++)
            if (!msi_is_dead(position, group->spots[j]))
                note_risk(&p, group->risk);
    }
    return p.lowest == 0 ? 0 : PROGRESS_BONUS + p.lowest + RUNNER_UP_WEIGHT * (p.next - p.lowest);
}

static ms_error try_number(msi_position *position, msi_tally layouts, int spot, int number,
                           outcome *result)
{
    msi_moment moment = msi_position_now(position);
    msi_scratch scratch = position->work->scratch;
    msi_odds odds;

    msi_position_settle(position, spot, MSI_SAFE);
    msi_position_open(position, spot, number);

    ms_error error = msi_count(position, &odds);
    *result = (outcome){0};
    if (!error)
        *result = (outcome){msi_tally_ratio(odds.layouts, layouts),
                            cost_of_next_dig(position, &odds, moment.settled)};
    msi_work_release(position->work, scratch);
    msi_position_undo(position, moment);
    return error == MS_ERR_IMPOSSIBLE ? MS_OK : error;
}

/* Starts from a perfect score and takes off each outcome's cost, until it is below `to_beat`. */
static ms_error score(msi_position *position, const msi_stakes *stakes, msi_candidate candidate,
                      double to_beat, double *result)
{
    msi_square square = position->squares[candidate.spot];
    double survival = 1 - stakes->risks[msi_position_index(position, candidate.spot)];
    double untried = 1;

    *result = candidate.safety * (1 + PROGRESS_BONUS);
    for (int mines = 0; mines <= square.unknown_count; mines++) {
        if (*result <= to_beat || untried < NEGLIGIBLE_SHARE)
            break;

        outcome o;
        ms_error error =
            try_number(position, stakes->layouts, candidate.spot, mines - square.need, &o);
        if (error)
            return error;
        untried -= o.chance / survival;
        *result -= candidate.safety * o.chance / survival * o.cost;
    }
    return MS_OK;
}

ms_error msi_lookahead_choose(msi_position *position, const msi_stakes *stakes, int *spot)
{
    msi_candidates candidates;
    ms_error error = msi_candidates_list(position, stakes->safeties, &candidates);
    double best = 0;

    if (error)
        return error;
    *spot = candidates.items[0].spot;
    for (int i = 0; !error && i < candidates.count; i++) {
        double result;

        error = score(position, stakes, candidates.items[i], best, &result);
        if (!error && result > best + ROUNDING) {
            best = result;
            *spot = candidates.items[i].spot;
        }
    }
    return error == MS_ERR_TOO_COMPLEX ? MS_OK : error;
}
