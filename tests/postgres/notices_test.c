/* The connection on which a store hears of the other servers' changes. */
#include "support/cluster.h"
#include "support/rig.h"
#include "support/suite.h"

#include <dlfcn.h>
#include <libpq-fe.h>
#include <signal.h>
#include <string.h>

static atomic_bool spoils_next_listen;
static atomic_int rejected_session, listening_session;

/* Stands in front of libpq's. No right or setting makes PostgreSQL reject a sound LISTEN. */
int PQsendQuery(PGconn *conn, const char *query)
{
    int (*send_query)(PGconn *, const char *);

    *(void **)&send_query = dlsym(RTLD_NEXT, "PQsendQuery");
    require(send_query, "libpq is not a shared library");
    if (!strstr(query, "LISTEN"))
        return send_query(conn, query);
    if (atomic_exchange(&spoils_next_listen, false)) {
        rejected_session = PQbackendPID(conn);
        return send_query(conn, "LISTEN to nothing");
    }
    listening_session = rejected_session ? PQbackendPID(conn) : 0;
    return send_query(conn, query);
}

START_TEST(a_rejected_listen_is_tried_again_on_a_new_connection)
{
    rig *hearer = rig_open((rig_options){0});
    int general_notices = hearer->general_notices;

    spoils_next_listen = true;
    cluster_signal_sessions(hearer->location, SIGTERM);
    eventually(listening_session && hearer->general_notices > general_notices);
    /* A connection that was kept would be tried again only at the next check, seconds later. */
    ck_assert_int_ne(listening_session, rejected_session);

    rig *writer = rig_open(hearer->options);
    ck_assert_int_eq(rig_append(writer, 1, 0, "setup"), STORE_OK);
    ck_assert_int_eq(rig_append(writer, 1, 1, " move"), STORE_OK);
    eventually(hearer->notices[1] == 1);
    rig_close(writer);
    rig_close(hearer);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("postgres: notices");

    tcase_add_test(suite_add_case(suite, "notices"),
                   a_rejected_listen_is_tried_again_on_a_new_connection);
    return suite;
}
