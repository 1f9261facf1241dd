#include "support/database.h"

#include "support/suite.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef WITH_POSTGRESQL
#include <libpq-fe.h>
#endif

#define NAME_PARAMETER "dbname="

static const char *cluster_url(void)
{
    const char *url = getenv("MINESWEEPER_TEST_POSTGRES");

    return url && *url ? url : NULL;
}

static void administer(const char *verb, const char *name, const char *clause)
{
#ifdef WITH_POSTGRESQL
    char *command;
    PGconn *cluster = PQconnectdb(cluster_url());

    require(asprintf(&command, "%s DATABASE \"%s\" %s", verb, name, clause) > 0, "out of memory");
    PGresult *result = PQexec(cluster, command);

    require(PQresultStatus(result) == PGRES_COMMAND_OK, "%s: %s", command, PQerrorMessage(cluster));
    PQclear(result);
    PQfinish(cluster);
    free(command);
#else
    require(false, "cannot %s DATABASE %s %s: this build has no PostgreSQL", verb, name, clause);
#endif
}

void database_create(const char *folder, char db[SCRATCH_PATH_SIZE])
{
    const char *url = cluster_url();

    if (!url) {
        scratch_path(db, folder, "minesweeper.db");
        return;
    }
    /* In a URL, this parameter overrides the name in the path. */
    int length = snprintf(db, SCRATCH_PATH_SIZE, "%s%c" NAME_PARAMETER "test_%s", url,
                          strchr(url, '?') ? '&' : '?', strrchr(folder, '/') + 1);

    require(length > 0 && length < SCRATCH_PATH_SIZE, "%s is too long a URL", url);
    administer("CREATE", strrchr(db, '=') + 1, "");
}

void database_drop(const char *db)
{
    if (cluster_url() && strstr(db, NAME_PARAMETER))
        administer("DROP", strrchr(db, '=') + 1, "WITH (FORCE)");
}

bool database_is_postgres(const char *db)
{
    return strstr(db, "://");
}
