/*
 * A table is read in its own order first. If it is damaged, each index gives the keys of the
 * rows again, and each row is sought singly: so a row is lost only with a page on the way to it.
 */
#include "store/sqlite/salvage_table.h"

#include "sql/damage.h"
#include "sql/sqlite.h"
#include "store/sqlite/soundness.h"
#include "store/sqlite/walk.h"
#include "tables/copy.h"

enum {
    NAME_SIZE = 128
};

/* Some of a table's columns, as the parts of statements. */
typedef struct column_list {
    buffer names, parameters;
    sql_type types[COPY_COLUMN_LIMIT];
    int count;
} column_list;

typedef struct salvager {
    sql *from, *to;
    const char *table;
    column_list all, key;
    buffer insert, select_one;
    bool is_damaged;
} salvager;

static void add_column(salvager *self, column_list *list, const char *name, sql_type type)
{
    const char *comma = list->count > 0 ? ", " : "";

    if (list->count == COPY_COLUMN_LIMIT) {
        sql_fail(self->to, SQL_REJECTED, "%s has too many columns", self->table);
        return;
    }
    list->types[list->count++] = type;
    buffer_add_format(&list->names, "%s%s", comma, name);
    buffer_add_format(&list->parameters, "%s?%d", comma, list->count);
}

static void list_columns(salvager *self)
{
    sql_rows columns = sql_query(self->to, "SELECT name, pk, type FROM pragma_table_info(?1)",
                                 SQL_TEXT(self->table));

    while (sql_next(&columns)) {
        sql_type type = copy_read_type(&columns, 2);
        char name[NAME_SIZE];

        sql_text(&columns, 0, name, sizeof name);
        if (!sql_sqlite_has_column(self->from, self->table, name))
            continue;
        add_column(self, &self->all, name, type);
        if (sql_int(&columns, 1))
            add_column(self, &self->key, name, type);
    }
}

/* An empty text if the buffer has failed, which then fails the salvage. */
static const char *text_of(salvager *self, buffer *text)
{
    const char *whole = sql_checked_text(self->from, text);

    return whole ? whole : "";
}

static bool read_values(salvager *self, sql_rows *row, const column_list *list, sql_value *values)
{
    for (int i = 0; i < list->count; i++)
        values[i] = sql_column(row, i, list->types[i]);
    values[list->count] = (sql_value){0};
    if (!row->db->state)
        return true;
    self->is_damaged |= sql_forgive_damage(row->db);
    return false;
}

static void copy_row(void *context, sql_rows *row)
{
    salvager *self = context;
    sql_value values[COPY_COLUMN_LIMIT + 1];

    if (read_values(self, row, &self->all, values))
        sql_run_with(self->to, self->insert.data, values);
}

static void seek_row(void *context, sql_rows *key)
{
    salvager *self = context;
    sql_value values[COPY_COLUMN_LIMIT + 1];

    if (!read_values(self, key, &self->key, values))
        return;
    for (sql_rows row = sql_query_with(self->from, self->select_one.data, values); sql_next(&row);)
        copy_row(self, &row);
    sql_forgive_damage(self->from);
}

static bool find_index(salvager *self, int number, char name[NAME_SIZE])
{
    sql_rows found = sql_query(self->from,
                               "SELECT name FROM pragma_index_list(?1)"
                               " WHERE NOT partial LIMIT 1 OFFSET ?2",
                               SQL_TEXT(self->table), SQL_INT(number));

    name[0] = '\0';
    while (sql_next(&found))
        sql_text(&found, 0, name, NAME_SIZE);
    return name[0] != '\0';
}

static void copy_by_indexes(salvager *self)
{
    char index[NAME_SIZE];

    buffer_add_format(&self->select_one, "SELECT %s FROM %s WHERE (%s) = (%s)",
                      text_of(self, &self->all.names), self->table, text_of(self, &self->key.names),
                      text_of(self, &self->key.parameters));
    text_of(self, &self->select_one);
    for (int number = 0; find_index(self, number, index); number++) {
        buffer select = {0};

        buffer_add_format(&select, "SELECT %s FROM %s INDEXED BY \"%s\"",
                          text_of(self, &self->key.names), self->table, index);
        walk_from_both_ends(self->from, text_of(self, &select), seek_row, self);
        sql_forget_statements(self->from);
        buffer_free(&select);
    }
}

static bool copy_in_order(salvager *self, const char *rowid)
{
    buffer select = {0};

    buffer_add_format(&select, "SELECT %s FROM %s", text_of(self, &self->all.names), self->table);
    if (rowid)
        buffer_add_format(&select, " WHERE %s >= ?1 ORDER BY 1", rowid);

    bool is_whole = (rowid ? walk_by_rowid : walk_from_both_ends)(
        self->from, text_of(self, &select), copy_row, self);
    sql_forget_statements(self->from);
    buffer_free(&select);
    return is_whole;
}

static void free_columns(column_list *list)
{
    buffer_free(&list->names);
    buffer_free(&list->parameters);
}

bool salvage_table(sql *from, int schema, sql *to, const char *table, const char *rowid)
{
    salvager self = {.from = from, .to = to, .table = table};

    list_columns(&self);
    buffer_add_format(&self.insert, "INSERT OR IGNORE INTO %s (%s) VALUES (%s)", table,
                      text_of(&self, &self.all.names), text_of(&self, &self.all.parameters));
    text_of(&self, &self.insert);
    self.is_damaged = !soundness_of_table(from, schema, table);
    if (self.all.count > 0 && !copy_in_order(&self, rowid))
        self.is_damaged = true;
    if (self.is_damaged && self.key.count > 0)
        copy_by_indexes(&self);
    sql_forget_statements(to);
    free_columns(&self.all);
    free_columns(&self.key);
    buffer_free(&self.insert);
    buffer_free(&self.select_one);
    return !self.is_damaged;
}
