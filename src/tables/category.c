#include "tables/category.h"

#include "tables/locks.h"

bool category_at(size_t index, category *found)
{
    *found = (category){ms_difficulty_at(index / 2), index % 2};
    return found->difficulty != NULL;
}

void category_lock(sql *db, category locked)
{
    category each;

    for (size_t index = 0; category_at(index, &each); index++) {
        if (each.difficulty == locked.difficulty && each.no_guess == locked.no_guess)
            sql_lock(db, LOCK_FIRST_CATEGORY + (int)index);
    }
}

void category_lock_all(sql *db)
{
    category each;

    for (size_t index = 0; category_at(index, &each); index++)
        sql_lock(db, LOCK_FIRST_CATEGORY + (int)index);
}
