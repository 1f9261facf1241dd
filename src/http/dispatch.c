#include "http/dispatch.h"

#include "base/clock.h"
#include "base/container.h"
#include "http/access_log.h"
#include "http/admission.h"
#include "http/hold.h"
#include "http/reply.h"

enum {
    /* A reply counts against its client's memory only once the daemon has it, so few may wait. */
    MOST_GATHERED = 64
};

/* The request whose handler or continuation this thread is in, and whether it resumed itself. */
static _Thread_local struct {
    http_request *request;
    bool is_resumed;
} running;

/* ---- From the handler to the reply ---- */

static bool has_reply(const http_request *request)
{
    return request->reply.status != 0;
}

/* Runs `finish`, and each continuation that it asks for before it returns. */
static void run_continuations(http_request *request)
{
    running.request = request;
    do {
        running.is_resumed = false;
        request->finish(request->finish_context);
    } while (running.is_resumed);
    running.request = NULL;
}

/* Counts the reply that the request has been given, and writes its line in the access log. */
static void record(const http_request *request)
{
    int64_t elapsed_us = clock_monotonic_us() - request->arrived_us;

    counters_note_reply(&request->server->counters, request->route, request->reply.status,
                        elapsed_us);
    if (request->server->access_log)
        access_log_write(request, elapsed_us);
}

/* Mail is opened between the daemon's runs, so the handler has returned by now. */
static void resume(letter *resumption)
{
    http_request *request = CONTAINER_OF(resumption, http_request, resumption);

    run_continuations(request);
    if (!has_reply(request))
        return;
    if (request->waiting == WAITING_SUSPENDED) {
        MHD_resume_connection(request->link->handle);
    } else if (request->waiting == WAITING_ORPHANED) {
        record(request);
        request->loop->orphans--;
        request_free(request);
    }
}

void http_resume(http_request *request, void (*finish)(void *context), void *context)
{
    request->finish = finish;
    request->finish_context = context;
    if (running.request == request)
        running.is_resumed = true;
    else
        mailbox_post(&request->loop->mailbox, &request->resumption);
}

bool http_yield(http_request *request, void (*finish)(void *context), void *context)
{
    loop *owner = request->loop;

    if (owner->gathered.first != request || owner->gathered_count == 1)
        return false;
    request->finish = finish;
    request->finish_context = context;
    LIST_REMOVE(&owner->gathered, request, in_gathered);
    LIST_APPEND(&owner->gathered, request, in_gathered);
    return true;
}

/* A page cannot read why its preflight was refused, so the refusal is left to the request. */
static bool gets_preflight_reply(const http_request *request)
{
    setback cause = request->refusal.cause;

    if (request->method != VERB_OPTIONS)
        return false;
    return cause == SETBACK_NONE || ((cause == SETBACK_RATE || cause == SETBACK_NOT_FOUND) &&
                                     http_header(request, "Access-Control-Request-Method"));
}

static void dispatch(void *context)
{
    http_request *request = context;
    const http_application *application = &request->server->application;

    if (gets_preflight_reply(request))
        reply_to_preflight(request);
    else if (request->refusal.cause != SETBACK_NONE)
        reply_refuse(request, request->refusal);
    else
        application->handle(application->context, request, request->route);
}

static enum MHD_Result send_reply(http_request *request)
{
    request->loop->daemon_is_busy = true;
    record(request);
    if (request->reply.is_stream)
        return MHD_NO; /* the daemon closes its descriptor; the stream has another */
    connection_start_sending(request->link);
    return reply_queue(request);
}

static enum MHD_Result park(http_request *request)
{
    request->waiting = WAITING_PARKED;
    request->loop->parked++;
    return MHD_YES;
}

/*
 * The request should have been parked first. If it is suspended in the run that read it, the daemon
 * reads again when it resumes, and closes the connection without the reply if the input has ended.
 */
static enum MHD_Result send_or_hold_back(http_request *request)
{
    if (request->reply.was_held)
        return hold_remains(request) ? park(request) : send_reply(request);

    int64_t delay_us = admit_reply_delay_us(request);
    if (delay_us == 0)
        return send_reply(request);
    hold_reply(request, delay_us);
    return MHD_YES;
}

static void ready_handler(http_request *request)
{
    connection_start_handling(request->link);
    request->finish = dispatch;
    request->finish_context = request;
}

static enum MHD_Result handle_at_once(http_request *request)
{
    ready_handler(request);
    run_continuations(request);
    return has_reply(request) && !admit_may_delay(request) ? send_reply(request) : park(request);
}

/* This request cannot be parked, because the daemon would go on to read its body. */
static enum MHD_Result refuse_before_body(http_request *request)
{
    request->link->was_refused_early = true; /* the daemon will close it, with the body unread */
    connection_start_handling(request->link);
    reply_refuse(request, request->refusal);
    return connection_has_hung_up(request->link) ? send_reply(request) : send_or_hold_back(request);
}

static enum MHD_Result gather(http_request *request)
{
    loop *owner = request->loop;

    if (owner->gathered_count == MOST_GATHERED)
        return handle_at_once(request);
    ready_handler(request);
    request->waiting = WAITING_GATHERED;
    LIST_APPEND(&owner->gathered, request, in_gathered);
    owner->gathered_count++;
    return MHD_YES;
}

static void ungather(http_request *request)
{
    LIST_REMOVE(&request->loop->gathered, request, in_gathered);
    request->loop->gathered_count--;
    request->waiting = WAITING_NO;
}

void dispatch_handle_gathered(loop *owner)
{
    for (http_request *request; (request = owner->gathered.first);) {
        run_continuations(request);
        if (owner->gathered.first == request) { /* or else it has yielded */
            ungather(request);
            park(request);
        }
    }
}

static void unpark(http_request *request, waiting next)
{
    if (request->waiting == WAITING_PARKED)
        request->loop->parked--;
    request->waiting = next;
}

/* The daemon asks after a parked request on each of its runs, and after a resumed one once. */
static enum MHD_Result look_for_reply(http_request *request)
{
    if (has_reply(request)) {
        unpark(request, WAITING_NO);
        return send_or_hold_back(request);
    }
    if (request->loop->now_us - request->arrived_us > request->server->limits.parking_ms * 1000) {
        unpark(request, WAITING_SUSPENDED);
        MHD_suspend_connection(request->link->handle);
    }
    return MHD_YES;
}

static void orphan(http_request *request)
{
    unpark(request, WAITING_ORPHANED);
    request->loop->orphans++;
    request->link = NULL;
    request->origin = NULL;
}

/* ---- libmicrohttpd's callbacks ---- */

void *dispatch_begin(void *context, const char *target, struct MHD_Connection *handle)
{
    connection *link = connection_of(handle);

    (void)context;
    if (!link)
        return NULL;
    connection_start_receiving(link);

    http_request *request = request_create(link, target ? target : "");
    if (request)
        request->resumption.open = resume;
    return request;
}

static enum MHD_Result receive_head(http_request *request, const char *method)
{
    char *mark = strchr(request->target, '?');

    if (mark)
        *mark = '\0';
    request->query = mark ? mark + 1 : "";
    request->path = router_clean_path(request->target);
    request->method = verb_parse(method);
    request->arrived_us = clock_monotonic_us();
    return admit_request(request) ? MHD_YES : refuse_before_body(request);
}

static enum MHD_Result receive_body(http_request *request, const char *data, size_t *size)
{
    int64_t delay_us = admit_reading_delay_us(request);

    /*
     * On resuming, the daemon reads, and closes the connection if it finds only the input's end. A
     * long body with a length has more to come, but the last chunk may be in the daemon's buffer.
     */
    if (delay_us > 0 && (!request->is_chunked || socket_has_unread(request->link->socket))) {
        hold_request(request, delay_us); /* the daemon will offer this piece again */
    } else {
        admit_body(request, data, *size);
        *size = 0;
    }
    return MHD_YES;
}

enum MHD_Result dispatch_advance(void *context, struct MHD_Connection *handle, const char *path,
                                 const char *method, const char *version, const char *data,
                                 size_t *size, void **slot)
{
    http_request *request = *slot;

    (void)context, (void)handle, (void)path, (void)version;
    if (!request)
        return MHD_NO;
    if (request->waiting == WAITING_GATHERED)
        return MHD_YES;
    if (request->waiting != WAITING_NO)
        return look_for_reply(request);
    /* A piece of a body does not prolong the turn, at whose end the store is woken. */
    if (*size > 0)
        return receive_body(request, data, size);
    request->loop->daemon_is_busy = true;
    return request->path ? gather(request) : receive_head(request, method);
}

void dispatch_end(void *context, struct MHD_Connection *handle, void **slot,
                  enum MHD_RequestTerminationCode how)
{
    http_request *request = *slot;

    (void)context, (void)handle;
    if (!request)
        return;
    request->link->was_answered = how == MHD_REQUEST_TERMINATED_COMPLETED_OK;
    connection_start_idling(request->link);
    request->loop->daemon_is_busy = true;
    *slot = NULL;
    if (request->waiting == WAITING_GATHERED)
        ungather(request); /* its connection broke before anything was done */
    if (request->waiting == WAITING_PARKED && !has_reply(request)) {
        orphan(request);
        return;
    }
    if (request->waiting != WAITING_NO)
        record(request); /* answered, though too late for its client */
    unpark(request, WAITING_NO);
    request_free(request);
}
