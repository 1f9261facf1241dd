/* Running totals, so that nothing has to count a large table. */
#ifndef TABLES_TOTALS_H
#define TABLES_TOTALS_H

#include "sql/sql.h"

/* These numbers are stored. */
typedef enum total_kind {
    TOTAL_ACCOUNTS = 1,
    TOTAL_BYTES = 2, /* of the rows that count towards --max-db-mb */
} total_kind;

void totals_add(sql *db, total_kind kind, int64_t amount);
int64_t totals_read(sql *db, total_kind kind);

#endif
