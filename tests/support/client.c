#include "support/client.h"

#include "support/suite.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct client {
    int port;
    wire *connection;
    reply *replies;
    char token[64]; /* or empty */
};

client *client_open(int port)
{
    client *user = allocated(calloc(1, sizeof *user));

    user->port = port;
    return user;
}

static void disconnect(client *user)
{
    wire_close(user->connection);
    user->connection = NULL;
}

void client_move(client *user, int port)
{
    disconnect(user);
    user->port = port;
}

void client_forget(client *user)
{
    reply_free_all(user->replies);
    user->replies = NULL;
}

void client_close(client *user)
{
    if (!user)
        return;
    disconnect(user);
    client_forget(user);
    free(user);
}

static const char *method_of(const client_request *request)
{
    if (request->method)
        return request->method;
    return request->body ? "POST" : "GET";
}

static bool write_request(wire *connection, const client_request *request, const char *token)
{
    buffer out = {0};

    buffer_add_format(&out, "%s %s HTTP/1.1\r\nHost: localhost\r\n", method_of(request),
                      request->target);
    if (token[0])
        buffer_add_format(&out, "Authorization: Bearer %s\r\n", token);
    for (const char *const *header = request->headers; header && *header; header++)
        buffer_add_format(&out, "%s\r\n", *header);
    if (request->body) {
        size_t size = request->size ? request->size : strlen(request->body);

        buffer_add_format(&out, "Content-Length: %zu\r\n\r\n", size);
        buffer_add(&out, request->body, size);
    } else {
        buffer_add_text(&out, "\r\n");
    }
    require(!out.failed, "out of memory");
    bool sent = wire_send(connection, out.data, out.size);

    buffer_free(&out);
    return sent;
}

bool client_write(wire *connection, const client_request *request)
{
    return write_request(connection, request, "");
}

void client_authorize(client *user, const char *token)
{
    (void)snprintf(user->token, sizeof user->token, "%s", token ? token : "");
}

static void record(const client_request *request, const reply *answer)
{
    const char *path = getenv("MINESWEEPER_TEST_RECORD");

    if (!path)
        return;
    json_t *entry = json_pack("{s:s, s:s#, s:i, s:O, s:O*}", "method", method_of(request), "path",
                              request->target, (int)strcspn(request->target, "?"), "status",
                              answer->status, "headers", answer->headers, "json", answer->json);
    char *line = allocated(json_dumps(entry, JSON_COMPACT));
    size_t length = strlen(line) + 1;
    int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR);

    /* In one write, so that the lines of several threads and programs do not mix. */
    line[length - 1] = '\n';
    require(file >= 0 && write(file, line, length) == (ssize_t)length && close(file) == 0,
            "cannot append to %s", path);
    free(line);
    json_decref(entry);
}

/* Takes the reply just read from the connection, which it outlives. */
static void adopt_reply(client *user)
{
    reply *answer = user->connection->replies;
    const char *connection = reply_header(answer, "Connection");

    user->connection->replies = NULL;
    answer->next = user->replies;
    user->replies = answer;
    if ((connection && strcasestr(connection, "close")) ||
        reply_has_type(answer, "text/event-stream"))
        disconnect(user);
}

const reply *client_try(client *user, const client_request *request)
{
    if (user->connection && wire_has_news(user->connection, 0)) {
        require(user->connection->received.size == 0, "stray bytes follow a reply: %s",
                buffer_text(&user->connection->received));
        disconnect(user);
    }
    if (!user->connection)
        user->connection = wire_try_open("127.0.0.1", user->port, NULL);
    if (!user->connection)
        return NULL;
    /* A server may refuse, and close, before it has taken the whole body: read on regardless. */
    (void)write_request(user->connection, request, user->token);
    const reply *answer = strcmp(method_of(request), "HEAD") == 0
                              ? wire_read_head(user->connection)
                              : wire_read_reply(user->connection);

    if (!answer) {
        disconnect(user);
        return NULL;
    }
    adopt_reply(user);
    record(request, answer);
    return answer;
}

const reply *client_send(client *user, const client_request *request)
{
    const reply *answer = client_try(user, request);

    require(answer, "no reply to %s %s", method_of(request), request->target);
    return answer;
}

const reply *client_get(client *user, const char *target_format, ...)
{
    va_list arguments;

    va_start(arguments, target_format);
    char *target = quoted_format(target_format, arguments);
    va_end(arguments);
    const reply *answer = client_send(user, &(client_request){.target = target});

    free(target);
    return answer;
}

const reply *client_delete(client *user, const char *target_format, ...)
{
    va_list arguments;

    va_start(arguments, target_format);
    char *target = quoted_format(target_format, arguments);
    va_end(arguments);
    const reply *answer =
        client_send(user, &(client_request){.method = "DELETE", .target = target});

    free(target);
    return answer;
}

const reply *client_post(client *user, const char *target, const char *body_format, ...)
{
    va_list arguments;

    va_start(arguments, body_format);
    char *body = quoted_format(body_format, arguments);
    va_end(arguments);
    const reply *answer = client_send(user, &(client_request){.target = target, .body = body});

    free(body);
    return answer;
}

wire *client_open_stream(int port, const char *target)
{
    wire *stream = wire_open(port);
    const client_request request = {.target = target};

    require(client_write(stream, &request), "cannot ask for %s", target);
    const reply *head = wire_read_reply(stream);

    assert_status(head, 200);
    require(reply_has_type(head, "text/event-stream"), "not an event stream: %s", head->body);
    record(&request, head);
    return stream;
}

wire *client_watch(const client *user, const char *watch_id)
{
    char target[128];

    (void)snprintf(target, sizeof target, API "/events?watchId=%s", watch_id);
    return client_open_stream(user->port, target);
}
