#include "support/stored.h"

#include "support/cluster.h"
#include "support/database.h"
#include "support/fixture.h"
#include "support/sqlite_file.h"

#include <stdio.h>
#include <stdlib.h>

bool stored_is_postgres(void)
{
    return database_is_postgres(server->db);
}

static int64_t run_in_schema(const char *statements)
{
    buffer text = {0};

    buffer_add_format(&text, "SET search_path = minesweeper; %s", statements);
    int64_t number = cluster_run(server->db, buffer_text(&text));
    buffer_free(&text);
    return number;
}

int64_t stored_run(const char *format, ...)
{
    va_list arguments;
    char *statements;

    va_start(arguments, format);
    require(vasprintf(&statements, format, arguments) >= 0, "out of memory");
    va_end(arguments);
    int64_t number =
        stored_is_postgres() ? run_in_schema(statements) : sqlite_file_run(server->db, statements);
    free(statements);
    return number;
}

void stored_add_ballast(int bytes)
{
    stored_run("UPDATE totals SET amount = amount + %d"
               " WHERE kind = 2 AND slot = (SELECT slot FROM totals WHERE kind = 2 LIMIT 1)",
               bytes);
}

void stored_add_trigger(const char *event, const char *statement)
{
    if (stored_is_postgres())
        stored_run("CREATE FUNCTION for_test() RETURNS trigger LANGUAGE plpgsql"
                   " AS $$ BEGIN %s; RETURN NULL; END $$;"
                   "CREATE TRIGGER for_test AFTER %s FOR EACH ROW EXECUTE FUNCTION for_test()",
                   statement, event);
    else
        stored_run("CREATE TRIGGER for_test AFTER %s BEGIN %s; END", event, statement);
}

void stored_drop_trigger(void)
{
    if (stored_is_postgres())
        stored_run("DROP FUNCTION for_test CASCADE");
    else
        stored_run("DROP TRIGGER for_test");
}
