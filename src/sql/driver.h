/* What each database provides. A driver is called only while the connection has not failed. */
#ifndef SQL_DRIVER_H
#define SQL_DRIVER_H

#include "sql/sql.h"

/*
 * Words that a database has otherwise, or lacks. A phrase that ends in ( takes all up to its ), and
 * one that ends in a space takes the next word.
 */
typedef struct sql_rewording {
    const char *phrase, *replacement;
} sql_rewording;

typedef struct sql_driver {
    char parameter_sign;             /* what stands for the ? of ?1 */
    const sql_rewording *rewordings; /* each phrase begins with a space; {0} ends them */

    /* Returns the statement as `start` and `forget` take it. `values` give the types. */
    void *(*prepare)(sql *db, const char *text, const sql_value *values);
    void (*start)(sql_rows *rows, void *statement, const sql_value *values);
    bool (*next)(sql_rows *rows);
    sql_value (*column)(sql_rows *rows, int column, sql_type type);
    void (*script)(sql *db, const char *text);
    void (*begin)(sql *db, bool writes);
    void (*lock)(sql *db, int lock);

    /* The number of the schema; 0 for a blank database. Reading it writes nothing. */
    int (*read_version)(sql *db);
    void (*write_version)(sql *db, int version);

    /* These are called after a failure too. */
    void (*stop)(sql_rows *rows);
    void (*forget)(sql *db, void *statement);
    void (*end)(sql *db);
    void (*close)(sql *db);
} sql_driver;

extern const sql_driver sql_sqlite_driver;

#endif
