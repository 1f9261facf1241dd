/*
 * What the parts of the server share.
 *
 * The listener's thread accepts each connection and posts it to the least busy loop. There
 * libmicrohttpd parses requests and sends replies; dispatch.c takes each from its first line to its
 * handler and back. A connection that becomes an event stream leaves libmicrohttpd for stream.c.
 *
 * Each of these files uses only those before it: server, loop, connection, request, reply,
 * admission, dispatch, stream, loop_thread, listener, startup.
 */
#ifndef HTTP_SERVER_H
#define HTTP_SERVER_H

#include "http/counters.h"
#include "http/proxies.h"
#include "http/quota.h"
#include "http/rate.h"

struct http_server {
    /* Fixed at the start. */
    http_application application;
    http_limits limits;
    proxies trusted;
    char *cors_origins;
    bool access_log;
    struct listener *listener;
    struct loop **loops;
    size_t loop_count;

    atomic_bool is_stopping;
    atomic_bool warned_of_forwarding;
    rate requests;
    rate creations;
    rate registrations;
    rate events;
    rate readings; /* these three cost a client no request, so they are only slowed down */
    rate refusals;
    rate probes;
    quota connections;
    quota streams;
    quota memory;
    quota unsent_events;
    counters counters;
};

#endif
