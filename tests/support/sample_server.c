#include "support/sample_server.h"

#include "support/suite.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    CAPACITY = 512,
    TURNS_PER_REQUEST = 3,
};

typedef struct watcher {
    http_stream *stream;
    bool is_open;
    int seen;
} watcher;

sample_server sample;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct shared {
    http_request *held[CAPACITY];
    int held_count;
    bool is_stalled;
    char turns[CAPACITY];
    watcher watchers[CAPACITY];
    int watcher_count;
    int version;
    size_t event_size;
    bool has_ended;
    bool is_stopping;
    pthread_t stopper;
} shared;

static _Thread_local int resumptions_left;

static int argument_of(const http_request *request)
{
    return (int)strtol(http_query(request), NULL, 10);
}

static void add_padding(buffer *out, size_t size)
{
    require(buffer_reserve(out, size), "out of memory");
    memset(out->data + out->size, 'x', size);
    out->size += size;
}

static void reply_with(http_request *request, buffer *body)
{
    http_reply(request, 200, "text/plain", body);
}

static void hello(void *request)
{
    http_reply_static(request, 200, "text/plain", "hello", strlen("hello"));
}

static void echo(void *request)
{
    buffer out = {0};
    size_t size;
    const char *body = http_body(request, &size);

    buffer_add_format(&out, "%s|", http_query(request));
    buffer_add(&out, body, size);
    reply_with(request, &out);
}

static void page(void *request)
{
    http_set_header(request, "cache-control", "no-cache");
    http_set_header(request, "X-Forged", "a\r\nSet-Cookie: b");
    hello(request);
}

static void unchanged(void *request)
{
    http_reply(request, 304, NULL, NULL);
}

static void metrics(void *request)
{
    buffer out = {0};

    http_add_metrics(request, &out);
    reply_with(request, &out);
}

static void count_down(void *request)
{
    http_resume(request, --resumptions_left > 0 ? count_down : hello, request);
}

static void again(void *request)
{
    resumptions_left = argument_of(request);
    count_down(request);
}

static void *resume_with_echo(void *request)
{
    http_resume(request, echo, request);
    return NULL;
}

/* Waiting for the thread makes sure that it resumes before the handler has returned. */
static void later(void *request)
{
    pthread_t thread;

    require(pthread_create(&thread, NULL, resume_with_echo, request) == 0, "no thread");
    pthread_join(thread, NULL);
}

static void hold(void *request)
{
    pthread_mutex_lock(&lock);
    require(shared.held_count < CAPACITY, "too many held requests");
    shared.held[shared.held_count++] = request;
    pthread_mutex_unlock(&lock);
}

static void stall(void *request)
{
    pthread_mutex_lock(&lock);
    shared.is_stalled = true;
    pthread_mutex_unlock(&lock);
    while (sample_is_stalled())
        sleep_ms(1);
    hello(request);
}

static void take_turn(void *request)
{
    char letter = *http_query(request);
    size_t length = strlen(shared.turns);
    int taken = 0;

    require(length + 1 < sizeof shared.turns, "too many turns");
    shared.turns[length] = letter;
    for (const char *turn = shared.turns; *turn; turn++)
        taken += *turn == letter;
    if (taken < TURNS_PER_REQUEST && http_yield(request, take_turn, request))
        return;

    buffer out = {0};
    buffer_add_text(&out, shared.turns);
    reply_with(request, &out);
}

static void broken(void *request)
{
    buffer out = {0};

    buffer_add_text(&out, "half");
    (void)buffer_grow(&out, SIZE_MAX);
    http_set_header(request, "Content-Encoding", "gzip");
    reply_with(request, &out);
}

static void charge(void *request)
{
    if (http_charge(request, argument_of(request)))
        hello(request);
}

static void debt(void *request)
{
    http_charge_afterwards(request, argument_of(request));
    hello(request);
}

static void overdraw(void *request)
{
    http_charge_afterwards(request, argument_of(request));
    http_refuse_overdrawn(request);
}

static void create(void *request)
{
    if (*http_query(request) ? http_charge_registration(request) : http_charge_creation(request))
        hello(request);
}

static void big(void *request)
{
    buffer out = {0};

    add_padding(&out, (size_t)argument_of(request));
    reply_with(request, &out);
}

static void reserved(void *request)
{
    if (http_reserve(request, (size_t)argument_of(request)))
        big(request);
}

static bool read_news(void *context, buffer *out)
{
    watcher *reader = context;

    pthread_mutex_lock(&lock);
    if (reader->seen != shared.version) {
        reader->seen = shared.version;
        buffer_add_format(out, "id: %d\ndata: \"", shared.version);
        add_padding(out, shared.event_size);
        buffer_add_text(out, "\"\n\n");
    }
    bool goes_on = !shared.has_ended;
    pthread_mutex_unlock(&lock);
    return goes_on;
}

static void close_source(void *context)
{
    watcher *reader = context;

    pthread_mutex_lock(&lock);
    require(reader->is_open, "a source was closed twice");
    reader->is_open = false;
    pthread_mutex_unlock(&lock);
}

static void events(void *request)
{
    pthread_mutex_lock(&lock);
    require(shared.watcher_count < CAPACITY, "too many streams");
    watcher *reader = &shared.watchers[shared.watcher_count++];
    reader->seen = -1;
    reader->stream = http_reply_stream(request, &(http_source){reader, read_news, close_source});
    reader->is_open = reader->stream != NULL;
    pthread_mutex_unlock(&lock);
}

static const struct {
    http_route route;
    void (*handle)(void *request);
} table[] = {
    {{"/", HTTP_GET, false}, hello},
    {{"/hello", HTTP_GET, false}, hello},
    {{"/healthz", HTTP_GET, true}, hello},
    {{"/metrics", HTTP_GET, true}, metrics},
    {{"/echo", HTTP_GET, false}, echo},
    {{"/echo", HTTP_POST, false}, echo},
    {{"/a/b", HTTP_DELETE, false}, hello},
    {{"/page", HTTP_GET, false}, page},
    {{"/again", HTTP_GET, false}, again},
    {{"/later", HTTP_POST, false}, later},
    {{"/hold", HTTP_GET, false}, hold},
    {{"/broken", HTTP_GET, false}, broken},
    {{"/charge", HTTP_GET, false}, charge},
    {{"/debt", HTTP_GET, false}, debt},
    {{"/overdraw", HTTP_GET, false}, overdraw},
    {{"/create", HTTP_GET, false}, create},
    {{"/big", HTTP_GET, false}, big},
    {{"/reserved", HTTP_GET, false}, reserved},
    {{"/events", HTTP_GET, false}, events},
    {{"/unchanged", HTTP_GET, false}, unchanged},
    {{"/stall", HTTP_GET, false}, stall},
    {{"/turns", HTTP_GET, false}, take_turn},
};

static void handle(void *context, http_request *request, size_t route)
{
    (void)context;
    table[route].handle(request);
}

static void refuse(void *context, http_request *request, http_refusal refusal, const char *detail)
{
    static const int statuses[] = {
        [HTTP_MALFORMED] = 400, [HTTP_NOT_FOUND] = 404,    [HTTP_METHOD_NOT_ALLOWED] = 405,
        [HTTP_TOO_LARGE] = 413, [HTTP_RATE_LIMITED] = 429, [HTTP_BUSY] = 503,
    };
    buffer body = {0};

    (void)context;
    buffer_add_text(&body, detail);
    http_reply(request, statuses[refusal], "text/plain", &body);
}

static http_route routes[LENGTH_OF(table)];
const http_application sample_application = {NULL, routes, LENGTH_OF(table), handle, refuse};

void sample_prepare(void)
{
    for (int i = 0; i < LENGTH_OF(table); i++)
        routes[i] = table[i].route;
    shared = (struct shared){0};
    sample = (sample_server){
        .options = {.host = "127.0.0.1", .threads = 2, .cors_origins = "*"},
        .limits = http_limits_for(raise_descriptor_limit(), 2),
    };
    sample.limits.sweep_ms = sample.limits.last_call_ms = 10;
}

void sample_start(void)
{
    failure why;

    sample.server =
        http_server_start_within(&sample.limits, &sample.options, &sample_application, &why);
    require(sample.server, "%s", why.text);
    sample.port = (int)strtol(strrchr(http_server_url(sample.server), ':') + 1, NULL, 10);
    sample.client = client_open(sample.port);
}

static void *stop(void *unused)
{
    http_server_stop(sample.server);
    return unused;
}

void sample_begin_stopping(void)
{
    require(pthread_create(&shared.stopper, NULL, stop, NULL) == 0, "no thread");
    shared.is_stopping = true;
}

void sample_stop(void)
{
    if (shared.is_stopping)
        pthread_join(shared.stopper, NULL);
    else
        http_server_stop(sample.server);
    shared.is_stopping = false;
    sample.server = NULL;
    require(sample_source_count() == 0, "a source was never closed");
}

void sample_finish(void)
{
    sample_stop();
    if (sample.client)
        client_close(sample.client);
}

const reply *sample_get_for(const char *forwarded_for, const char *target)
{
    buffer header = {0};

    buffer_add_format(&header, "X-Forwarded-For: %s", forwarded_for);
    const reply *answer = client_send(
        sample.client, &(client_request){.target = target, .headers = LIST(buffer_text(&header))});
    buffer_free(&header);
    return answer;
}

wire *sample_send(const char *text)
{
    wire *connection = wire_open(sample.port);

    (void)wire_send_text(connection, text); /* one that is turned away still has a reply to read */
    return connection;
}

int64_t sample_metric(const char *series)
{
    return metric_read(sample.client, series);
}

int sample_held_count(void)
{
    pthread_mutex_lock(&lock);
    int count = shared.held_count;
    pthread_mutex_unlock(&lock);
    return count;
}

bool sample_is_stalled(void)
{
    pthread_mutex_lock(&lock);
    bool is_stalled = shared.is_stalled;
    pthread_mutex_unlock(&lock);
    return is_stalled;
}

static void after_holding(void *request)
{
    if (strcmp(http_query(request), "events") == 0)
        events(request);
    else
        hello(request);
}

void sample_release(void)
{
    pthread_mutex_lock(&lock);
    for (int i = 0; i < shared.held_count; i++)
        http_resume(shared.held[i], after_holding, shared.held[i]);
    shared.held_count = 0;
    shared.is_stalled = false;
    pthread_mutex_unlock(&lock);
}

void sample_publish(size_t size, bool is_last)
{
    pthread_mutex_lock(&lock);
    shared.version++;
    shared.event_size = size;
    shared.has_ended = is_last;
    for (int i = 0; i < shared.watcher_count; i++) {
        if (shared.watchers[i].is_open)
            http_stream_wake(shared.watchers[i].stream);
    }
    pthread_mutex_unlock(&lock);
}

int sample_source_count(void)
{
    int count = 0;

    pthread_mutex_lock(&lock);
    for (int i = 0; i < shared.watcher_count; i++)
        count += shared.watchers[i].is_open;
    pthread_mutex_unlock(&lock);
    return count;
}
