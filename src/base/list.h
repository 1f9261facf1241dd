/*
 * A doubly linked list whose links lie in its items, so that it allocates nothing. A zeroed list
 * is empty. `link` names the item's LIST_LINK member; other arguments may be evaluated twice.
 */
#ifndef BASE_LIST_H
#define BASE_LIST_H

#include <stddef.h>

#define LIST_OF(tag)                                                                               \
    struct {                                                                                       \
        struct tag *first, *last;                                                                  \
    }

#define LIST_LINK(tag)                                                                             \
    struct {                                                                                       \
        struct tag *previous, *next;                                                               \
    }

/* The body must not remove `each`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `each` is a name to declare */
#define LIST_FOR_EACH(tag, each, list, link)                                                       \
    for (struct tag *each = (list)->first; (each); (each) = (each)->link.next)
/* NOLINTEND(bugprone-macro-parentheses) */

#define LIST_PREPEND(list, item, link)                                                             \
    do {                                                                                           \
        (item)->link.previous = NULL;                                                              \
        (item)->link.next = (list)->first;                                                         \
        *((list)->first ? &(list)->first->link.previous : &(list)->last) = (item);                 \
        (list)->first = (item);                                                                    \
    } while (0)

#define LIST_APPEND(list, item, link)                                                              \
    do {                                                                                           \
        (item)->link.previous = (list)->last;                                                      \
        (item)->link.next = NULL;                                                                  \
        *((list)->last ? &(list)->last->link.next : &(list)->first) = (item);                      \
        (list)->last = (item);                                                                     \
    } while (0)

/* `item` is a variable of its own, never `list->first` itself. */
#define LIST_REMOVE(list, item, link)                                                              \
    do {                                                                                           \
        if ((list)->first == (item))                                                               \
            (list)->first = (item)->link.next;                                                     \
        else                                                                                       \
            (item)->link.previous->link.next = (item)->link.next;                                  \
        if ((list)->last == (item))                                                                \
            (list)->last = (item)->link.previous;                                                  \
        else                                                                                       \
            (item)->link.next->link.previous = (item)->link.previous;                              \
    } while (0)

#endif
