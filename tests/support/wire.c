#include "support/wire.h"

#include "support/suite.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    READ_SIZE = 4096
};

static struct addrinfo *resolve(const char *host, int port)
{
    const struct addrinfo hints = {.ai_flags = AI_NUMERICHOST, .ai_socktype = SOCK_STREAM};
    struct addrinfo *address;
    buffer service = {0};

    buffer_add_integer(&service, port);
    require(getaddrinfo(host, buffer_text(&service), &hints, &address) == 0, "bad address %s",
            host);
    buffer_free(&service);
    return address;
}

static void bind_to(int descriptor, const char *host)
{
    struct addrinfo *address = resolve(host, 0);

    require(bind(descriptor, address->ai_addr, address->ai_addrlen) == 0, "cannot bind to %s: %s",
            host, strerror(errno));
    freeaddrinfo(address);
}

/* `buffer_size` is for receiving, or 0 for the system's. */
static wire *dial(const char *host, int port, const char *source, int buffer_size)
{
    const int on = 1;
    struct addrinfo *address = resolve(host, port);
    wire *connection = allocated(calloc(1, sizeof *connection));

    connection->socket = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    require(connection->socket >= 0 &&
                setsockopt(connection->socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0,
            "cannot make a socket: %s", strerror(errno));
    if (buffer_size > 0)
        require(setsockopt(connection->socket, SOL_SOCKET, SO_RCVBUF, &buffer_size,
                           sizeof buffer_size) == 0,
                "cannot set a buffer: %s", strerror(errno));
    if (source)
        bind_to(connection->socket, source);
    bool connected = connect(connection->socket, address->ai_addr, address->ai_addrlen) == 0;

    freeaddrinfo(address);
    if (connected)
        return connection;
    wire_close(connection);
    return NULL;
}

wire *wire_try_open(const char *host, int port, const char *source)
{
    return dial(host, port, source, 0);
}

wire *wire_open_narrow(int port, int buffer_size)
{
    wire *connection = dial("127.0.0.1", port, NULL, buffer_size);

    require(connection, "cannot connect to port %d", port);
    return connection;
}

wire *wire_open(int port)
{
    return wire_open_narrow(port, 0);
}

void wire_close(wire *connection)
{
    if (!connection)
        return;
    close(connection->socket);
    buffer_free(&connection->received);
    buffer_free(&connection->events);
    reply_free_all(connection->replies);
    free(connection);
}

bool wire_is_listened_on(int port)
{
    wire *connection = wire_try_open("127.0.0.1", port, NULL);
    bool connected = connection != NULL;

    wire_close(connection);
    return connected;
}

int wire_listen(int *port)
{
    struct sockaddr_in address = {0};
    socklen_t size = sizeof address;
    int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);

    bind_to(descriptor, "127.0.0.1");
    require(getsockname(descriptor, (struct sockaddr *)&address, &size) == 0 &&
                listen(descriptor, SOMAXCONN) == 0,
            "cannot listen: %s", strerror(errno));
    *port = ntohs(address.sin_port);
    return descriptor;
}

int wire_free_port(void)
{
    int port;

    close(wire_listen(&port));
    return port;
}

bool wire_send(wire *connection, const void *bytes, size_t size)
{
    for (size_t sent = 0; sent < size;) {
        ssize_t count =
            send(connection->socket, (const char *)bytes + sent, size - sent, MSG_NOSIGNAL);

        if (count < 0)
            return false;
        sent += (size_t)count;
    }
    return true;
}

bool wire_send_text(wire *connection, const char *text)
{
    return wire_send(connection, text, strlen(text));
}

static bool is_readable(const wire *connection, int timeout_ms)
{
    struct pollfd wanted = {.fd = connection->socket, .events = POLLIN};

    return poll(&wanted, 1, timeout_ms) > 0;
}

bool wire_has_news(const wire *connection, int timeout_ms)
{
    return connection->received.size > 0 || connection->events.size > 0 ||
           is_readable(connection, timeout_ms);
}

/* Waits for more bytes. False at the connection's end. */
static bool receive(wire *connection)
{
    buffer *in = &connection->received;

    require(buffer_reserve(in, READ_SIZE), "out of memory");
    require(is_readable(connection, PATIENCE_MS), "the server has gone silent");
    ssize_t count = recv(connection->socket, in->data + in->size, in->capacity - in->size, 0);

    if (count > 0)
        in->size += (size_t)count;
    return count > 0;
}

void wire_read_to_end(wire *connection)
{
    while (receive(connection))
        continue;
}

/* Moves the first `size` bytes of `from` to the end of `to`, or drops them if that is NULL. */
static void shift(buffer *from, size_t size, buffer *to)
{
    if (size == 0)
        return;
    if (to)
        buffer_add(to, from->data, size);
    from->size -= size;
    memmove(from->data, from->data + size, from->size);
}

/* The length of `text` up to and including the first `mark`, or 0 if it has none. */
static size_t length_through(const buffer *text, const char *mark)
{
    const char *found = text->size ? memmem(text->data, text->size, mark, strlen(mark)) : NULL;

    return found ? (size_t)(found - text->data) + strlen(mark) : 0;
}

static bool take(wire *connection, size_t size, buffer *out)
{
    while (connection->received.size < size) {
        if (!receive(connection))
            return false;
    }
    shift(&connection->received, size, out);
    return true;
}

static bool take_through(wire *connection, const char *mark, buffer *out)
{
    while (length_through(&connection->received, mark) == 0) {
        if (!receive(connection))
            return false;
    }
    return take(connection, length_through(&connection->received, mark), out);
}

/* Takes the next piece of a body of unstated length. False if the connection broke off. */
static bool take_piece(wire *connection, buffer *out)
{
    if (!connection->is_chunked) {
        connection->is_exhausted = connection->received.size == 0 && !receive(connection);
        return take(connection, connection->received.size, out);
    }
    buffer line = {0};
    bool has_line = take_through(connection, "\r\n", &line);
    size_t size = has_line ? strtoul(buffer_text(&line), NULL, 16) : 0;

    buffer_free(&line);
    connection->is_exhausted = size == 0;
    return has_line && take(connection, size, out) && take_through(connection, "\r\n", NULL);
}

static bool take_body(wire *connection, const reply *head, buffer *out)
{
    const char *length = reply_header(head, "Content-Length");

    if (head->status < 200 || head->status == 204 || head->status == 304 ||
        reply_has_type(head, "text/event-stream"))
        return true;
    if (length)
        return take(connection, strtoul(length, NULL, 10), out);
    while (!connection->is_exhausted) {
        if (!take_piece(connection, out))
            return false;
    }
    return true;
}

static reply *keep(wire *connection, reply *answer)
{
    answer->next = connection->replies;
    connection->replies = answer;
    return answer;
}

static reply *read_head(wire *connection)
{
    buffer text = {0};
    reply *head = NULL;

    if (take_through(connection, "\r\n\r\n", &text)) {
        head = keep(connection, reply_from_head(buffer_text(&text)));
        connection->is_chunked = reply_header(head, "Transfer-Encoding") != NULL;
        connection->is_exhausted = false;
    }
    buffer_free(&text);
    return head;
}

const reply *wire_read_head(wire *connection)
{
    return read_head(connection);
}

const reply *wire_read_reply(wire *connection)
{
    buffer body = {0};
    reply *answer = read_head(connection);
    bool is_whole = answer && take_body(connection, answer, &body);

    if (is_whole)
        reply_set_body(answer, buffer_text(&body), body.size);
    buffer_free(&body);
    return is_whole ? answer : NULL;
}

const reply *wire_read_event(wire *connection)
{
    for (;;) {
        size_t length = length_through(&connection->events, "\n\n");
        buffer block = {0};

        if (length == 0) {
            if (connection->is_exhausted || !take_piece(connection, &connection->events))
                return NULL;
            continue;
        }
        shift(&connection->events, length, &block);
        const reply *event = keep(connection, reply_from_event(buffer_text(&block)));

        buffer_free(&block);
        if (reply_header(event, "data"))
            return event;
    }
}
