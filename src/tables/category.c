#include "tables/category.h"

#include "tables/locks.h"

bool category_at(size_t index, category *found)
{
    *found = (category){ms_difficulty_at(index / 2), index % 2};
    return found->difficulty != NULL;
}

int category_index(category wanted)
{
    category each;

    for (size_t index = 0; category_at(index, &each); index++) {
        if (each.difficulty == wanted.difficulty && each.no_guess == wanted.no_guess)
            return (int)index;
    }
    return -1;
}

category category_read(sql_rows *row, int column)
{
    char name[32];

    sql_text(row, column, name, sizeof name);
    return (category){ms_difficulty_find(name), sql_int(row, column + 1)};
}

void category_lock(sql *db, category locked)
{
    int index = category_index(locked);

    if (index >= 0)
        sql_lock(db, LOCK_FIRST_CATEGORY + index);
}

void category_lock_all(sql *db)
{
    category each;

    for (size_t index = 0; category_at(index, &each); index++)
        sql_lock(db, LOCK_FIRST_CATEGORY + (int)index);
}
