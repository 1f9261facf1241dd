/* The things that the soak's visitors do, good and bad, each in turn. */
#ifndef TESTS_SOAK_VISITS_H
#define TESTS_SOAK_VISITS_H

#include "support/member.h"

typedef struct visitor {
    client *client;
    int port;
    int number;
    int visits;
    member regular; /* an account that lasts for the whole soak */
} visitor;

/* Does the next thing, and fails the test if a reply is not the right one. */
void visit(const visitor *guest);

/* Closes in the ordinary way and with a reset, by turns. */
void drop(const visitor *guest, wire *connection);

#endif
