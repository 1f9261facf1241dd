#include "tables/schema.h"

#include "base/container.h"

static const sql_step *const steps[] = {&schema_1, &schema_2};

const sql_schema current_schema = {steps, COUNT_OF(steps)};

const char *const portable_tables[] = {
    "rank_counts", "records", "accounts", "names",      "erasures", "owners",  "abandoned", "plays",
    "statistics",  "bests",   "totals",   "challenges", "boards",   "entries", NULL,
};
