#include "base/container.h"
#include "base/list.h"
#include "support/suite.h"

typedef struct entry {
    char name;
    LIST_LINK(entry) link;
} entry;

static LIST_OF(entry) entries;

/* The names from first to last, a bar, and then from last to first. */
static const char *both_ways(void)
{
    static char names[16];
    char *end = names;

    LIST_FOR_EACH (entry, each, &entries, link)
        *end++ = each->name;
    *end++ = '|';
    for (const entry *each = entries.last; each; each = each->link.previous)
        *end++ = each->name;
    *end = '\0';
    return names;
}

static void remove_named(char name)
{
    entry *found = entries.first;

    while (found && found->name != name)
        found = found->link.next;
    require(found, "%c is not in the list", name);
    LIST_REMOVE(&entries, found, link);
}

static const struct {
    const char *removed, *left;
} removals[] = {
    {"", "abc|cba"}, {"a", "bc|cb"}, {"b", "ac|ca"}, {"c", "ab|ba"}, {"bac", "|"},
};

START_TEST(keeps_its_order_through_removals)
{
    static entry items[] = {{.name = 'a'}, {.name = 'b'}, {.name = 'c'}};

    entries.first = entries.last = NULL;
    LIST_APPEND(&entries, &items[1], link);
    LIST_PREPEND(&entries, &items[0], link);
    LIST_APPEND(&entries, &items[2], link);
    for (const char *name = removals[_i].removed; *name; name++)
        remove_named(*name);
    ck_assert_str_eq(both_ways(), removals[_i].left);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("list");

    tcase_add_loop_test(suite_add_case(suite, "list"), keeps_its_order_through_removals, 0,
                        COUNT_OF(removals));
    return suite;
}
