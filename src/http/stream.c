#include "http/stream.h"

#include "base/container.h"
#include "http/headers.h"
#include "http/reply.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <unistd.h>

#define CONTENT_TYPE "text/event-stream"
#define HEARTBEAT ":\n\n"

enum {
    EVENTS_AT_ONCE = 256,
    VANISHED_MS = 60000,      /* for a heartbeat to go unacknowledged */
    BYTES_PER_EVENT = 4096,   /* a longer event counts as several */
    READS_AT_ONCE = 16,       /* then the loop's other clients have a turn */
    SOCKET_BUFFER = 32 * 1024 /* small, so that a slow reader skips to newer events */
};

struct http_stream {
    loop *loop;
    http_source source;
    int socket; /* -1 once closed, until its last turn */
    buffer pending;
    size_t sent;            /* of `pending` */
    bool is_ending;         /* it ends as soon as its source has no news */
    bool has_ended;         /* nothing follows `pending` */
    int64_t rests_until_us; /* its client is past its rate: no event is read until then */
    int64_t due_us; /* with bytes pending, when the reader has stalled; else the next heartbeat */
    claim place;    /* among the server's connections */
    claim seat;     /* among its streams */
    claim memory;   /* for `pending`, while the socket is full */
    atomic_bool is_woken; /* from the posting of `waking` until `turn` is run */
    letter waking;
    chore turn;
    LIST_LINK(http_stream) siblings;
};

typedef enum progress {
    SENT_ALL,
    SOCKET_FULL,
    READER_LOST,
} progress;

static void release(http_stream *stream)
{
    claim_release(&stream->place);
    claim_release(&stream->seat);
    claim_release(&stream->memory);
    buffer_free(&stream->pending);
    if (stream->socket >= 0) {
        /* The daemon may still have its descriptor, which would keep the socket in the set. */
        (void)epoll_ctl(stream->loop->stream_epoll, EPOLL_CTL_DEL, stream->socket, NULL);
        close(stream->socket);
    }
    stream->socket = -1;
}

/* The stream is freed in its next turn, so that no letter or chore is left pointing at it. */
static void end(http_stream *stream)
{
    stream->source.close(stream->source.context);
    release(stream);
    http_stream_wake(stream);
}

/* Its input is never read, so a single byte of it would make the close a reset. */
static void end_after_last_event(http_stream *stream)
{
    if (socket_has_backlog(stream->socket))
        linger_add_copy(&stream->loop->closing, stream->socket, &stream->place);
    end(stream);
}

static void drop(http_stream *stream, setback cause)
{
    counters_note_setback(&stream->loop->server->counters, cause);
    socket_discard_on_close(stream->socket);
    end(stream);
}

static void set_due(http_stream *stream, int delay_ms)
{
    stream->due_us = loop_deadline(stream->loop, delay_ms);
}

static progress send_pending(http_stream *stream)
{
    const http_limits *limits = &stream->loop->server->limits;
    buffer *pending = &stream->pending;

    while (stream->sent < pending->size) {
        ssize_t size = send(stream->socket, pending->data + stream->sent,
                            pending->size - stream->sent, MSG_NOSIGNAL);

        if (size < 0)
            return errno == EAGAIN ? SOCKET_FULL : READER_LOST;
        stream->sent += (size_t)size;
        if (!stream->loop->is_stopping)
            set_due(stream, stream->sent < pending->size ? limits->stall_ms : limits->heartbeat_ms);
    }
    buffer_free(pending);
    claim_release(&stream->memory);
    stream->sent = 0;
    return SENT_ALL;
}

/* Starts the wait for a reader whose socket has just filled. */
static void hold_pending(http_stream *stream)
{
    if (!claim_take(&stream->memory, (int64_t)stream->pending.size))
        drop(stream, SETBACK_MEMORY);
    else if (!stream->loop->is_stopping)
        set_due(stream, stream->loop->server->limits.stall_ms);
}

/* Whether all that was pending has gone out, and the stream goes on. */
static bool flush(http_stream *stream)
{
    if (stream->pending.failed) {
        drop(stream, SETBACK_MEMORY);
        return false;
    }

    progress made = send_pending(stream);
    if (made == SENT_ALL && !stream->has_ended)
        return true;
    if (made == SENT_ALL)
        end_after_last_event(stream);
    else if (made == READER_LOST)
        end(stream);
    else if (stream->memory.amount == 0)
        hold_pending(stream);
    return false;
}

/*
 * Counts the event in `pending` against the client. The stream rests until the debt so far is
 * paid, so the streams of a client that is past its rate take turns.
 */
static void charge_event(http_stream *stream)
{
    int64_t cost = 1 + (int64_t)stream->pending.size / BYTES_PER_EVENT;
    int64_t now_us = stream->loop->now_us;

    if (!stream->seat.is_exempt)
        stream->rests_until_us =
            now_us + rate_spend(&stream->loop->server->events, stream->seat.client, cost, now_us);
}

static bool is_resting(const http_stream *stream)
{
    return stream->rests_until_us > stream->loop->now_us && !stream->loop->is_stopping;
}

/* Moves events from the source to the socket, until the one is dry or the other full. */
static void pump(http_stream *stream)
{
    for (int reads = 0; flush(stream); reads++) {
        if (reads == READS_AT_ONCE || is_resting(stream)) {
            http_stream_wake(stream);
            return;
        }
        stream->has_ended = !stream->source.read(stream->source.context, &stream->pending) ||
                            (stream->is_ending && stream->pending.size == 0);
        if (stream->pending.size == 0 && !stream->pending.failed && !stream->has_ended) {
            buffer_free(&stream->pending);
            return;
        }
        charge_event(stream);
    }
}

static void take_turn(chore *turn)
{
    http_stream *stream = CONTAINER_OF(turn, http_stream, turn);

    if (stream->socket < 0) {
        stream->loop->load--;
        LIST_REMOVE(&stream->loop->streams, stream, siblings);
        free(stream);
        return;
    }
    /* Before the read, so that news which comes during it wakes the stream again. */
    (void)atomic_exchange(&stream->is_woken, false);
    pump(stream);
}

static void open_waking(letter *waking)
{
    http_stream *stream = CONTAINER_OF(waking, http_stream, waking);
    bool must_wait = is_resting(stream) && stream->pending.size == 0 && stream->socket >= 0;

    agenda_add(&stream->loop->chores, &stream->turn,
               must_wait ? stream->rests_until_us : stream->loop->now_us);
}

void http_stream_wake(http_stream *stream)
{
    if (!atomic_exchange(&stream->is_woken, true))
        mailbox_post(&stream->loop->mailbox, &stream->waking);
}

void streams_poll(loop *owner)
{
    struct epoll_event events[EVENTS_AT_ONCE];
    int count = epoll_wait(owner->stream_epoll, events, EVENTS_AT_ONCE, 0);

    for (int i = 0; i < count; i++) {
        http_stream *stream = events[i].data.ptr;
        bool has_hung_up = events[i].events & EPOLLRDHUP;

        /* Such a reader has most likely gone, but may still be waiting for a reply. */
        stream->is_ending |= has_hung_up;
        if ((events[i].events & (EPOLLHUP | EPOLLERR)) || (has_hung_up && is_resting(stream)))
            end(stream);
        else if (stream->pending.size > 0 || has_hung_up)
            http_stream_wake(stream);
    }
}

void streams_sweep(loop *owner)
{
    LIST_FOR_EACH (http_stream, stream, &owner->streams, siblings) {
        if (owner->now_us < stream->due_us || stream->socket < 0)
            continue;
        if (stream->pending.size > 0) {
            drop(stream, SETBACK_SLOW_READER);
        } else {
            buffer_add_text(&stream->pending, HEARTBEAT);
            (void)flush(stream);
        }
    }
}

void streams_wind_down(loop *owner)
{
    LIST_FOR_EACH (http_stream, stream, &owner->streams, siblings) {
        stream->is_ending = true;
        set_due(stream, owner->server->limits.shutdown_ms);
        http_stream_wake(stream);
    }
}

/* ---- Starting a stream ---- */

static bool take_socket(http_stream *stream, const connection *link)
{
    struct epoll_event watch = {.events = EPOLLOUT | EPOLLRDHUP | EPOLLET, .data.ptr = stream};
    const int buffer_size = SOCKET_BUFFER;
    const int vanished_ms = VANISHED_MS;

    stream->socket = fcntl(link->socket, F_DUPFD_CLOEXEC, 0);
    if (stream->socket < 0)
        return false;
    /* A stream works without either. The second finds a reader that vanished without a word. */
    (void)setsockopt(stream->socket, SOL_SOCKET, SO_SNDBUF, &buffer_size, sizeof buffer_size);
    (void)setsockopt(stream->socket, IPPROTO_TCP, TCP_USER_TIMEOUT, &vanished_ms,
                     sizeof vanished_ms);
    return epoll_ctl(stream->loop->stream_epoll, EPOLL_CTL_ADD, stream->socket, &watch) == 0;
}

/* The body has no length and no chunks: it ends when the connection does. */
static bool write_head(http_stream *stream, http_request *request)
{
    reply_complete_headers(request, CONTENT_TYPE);
    headers_add_date(&request->reply.headers);
    headers_write(&request->reply.headers, MHD_HTTP_OK, &stream->pending);
    return !request->reply.headers.failed && !stream->pending.failed;
}

static bool prepare(http_stream *stream, http_request *request)
{
    const char *too_many = "The server, or this client, has too many event streams open.";

    if (http_is_stopping(request))
        return reply_refuse(request, (refusal){SETBACK_STOPPING, "The server is stopping.", 1});
    if (!claim_take(&stream->seat, 1) || !claim_take(&stream->place, 1) ||
        !take_socket(stream, request->link))
        return reply_refuse(request, (refusal){SETBACK_STREAMS, too_many, 5});
    return write_head(stream, request) || reply_refuse(request, refusal_for_memory);
}

static claim empty_claim(const http_request *request, quota *from)
{
    return (claim){.from = from, .client = http_client(request), .is_exempt = request->is_exempt};
}

http_stream *http_reply_stream(http_request *request, const http_source *source)
{
    http_set_header(request, "X-Accel-Buffering", "no");
    if (request->method == VERB_HEAD || !request->link) {
        request->reply.is_head_of_stream = true;
        http_reply(request, MHD_HTTP_OK, CONTENT_TYPE, NULL);
        return NULL;
    }

    http_stream *stream = malloc(sizeof *stream);
    if (!stream) {
        reply_refuse(request, refusal_for_memory);
        return NULL;
    }
    *stream = (http_stream){
        .loop = request->loop,
        .source = *source,
        .socket = -1,
        .place = request->link->place,
        .seat = empty_claim(request, &request->server->streams),
        .memory = empty_claim(request, &request->server->unsent_events),
        .waking = {.open = open_waking},
        .turn = {.run = take_turn},
    };
    stream->place.amount = 0; /* a second place, for as long as there are two descriptors */
    if (!prepare(stream, request)) {
        release(stream);
        free(stream);
        return NULL;
    }
    request->reply.status = MHD_HTTP_OK;
    request->reply.is_stream = true;
    set_due(stream, request->server->limits.stall_ms);
    stream->loop->load++;
    LIST_PREPEND(&stream->loop->streams, stream, siblings);
    http_stream_wake(stream);
    return stream;
}
