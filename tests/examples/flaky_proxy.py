#!/usr/bin/env python3
"""Runs a client behind a proxy that fails once in each way:  flaky_proxy.py PROGRAM [ARGUMENT...]

The first request gets 503 and Retry-After. The first two moves are made, but one reply becomes a
502 in HTML and the other is cut off. It fails if the client does, is too early, or meets no fault.
"""

import http.server
import os
import subprocess
import sys
import threading
import time
import urllib.error
import urllib.request

UPSTREAM = os.environ["MINESWEEPER_URL"]
RETRY_AFTER_S = 2
lost_replies = ["502", "cut"]
arrivals = []


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def reply(self, status, body, headers):
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def forward(self, body):
        request = urllib.request.Request(UPSTREAM + self.path, body, method=self.command)
        try:
            return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
        except urllib.error.HTTPError as refusal:
            return refusal

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        arrivals.append(time.monotonic())
        if len(arrivals) == 1:
            return self.reply(503, b"<h1>Down</h1>", {"Retry-After": RETRY_AFTER_S})

        response = self.forward(body or None)
        is_move = response.status == 200 and b"version" in body
        fault = lost_replies.pop(0) if is_move and lost_replies else None
        if fault == "502":
            self.reply(502, b"<h1>Bad Gateway</h1>", {"Content-Type": "text/html"})
        elif fault == "cut":
            self.close_connection = True
        else:
            kind = response.headers["Content-Type"]
            self.reply(response.status, response.read(), {"Content-Type": kind})

    do_GET = do_POST

    def log_message(self, *arguments):
        pass


proxy = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
threading.Thread(target=proxy.serve_forever, daemon=True).start()
os.environ["MINESWEEPER_URL"] = f"http://127.0.0.1:{proxy.server_port}"
subprocess.run(sys.argv[1:], check=True)
if arrivals[1] - arrivals[0] < RETRY_AFTER_S - 0.1:
    sys.exit("the client did not wait for Retry-After")
if lost_replies:
    sys.exit("the client did not send two moves with a version")
