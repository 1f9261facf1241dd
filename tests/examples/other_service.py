#!/usr/bin/env python3
"""Runs a client against a service with one reply:  other_service.py STATUS BODY COMMAND..."""

import http.server
import os
import subprocess
import sys
import threading

status, body, *command = sys.argv[1:]


class Handler(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.send_response(int(status))
        self.end_headers()
        self.wfile.write(body.encode())

    do_GET = do_POST

    def log_message(self, *arguments):
        pass


service = http.server.HTTPServer(("127.0.0.1", 0), Handler)
threading.Thread(target=service.serve_forever, daemon=True).start()
os.environ["MINESWEEPER_URL"] = f"http://127.0.0.1:{service.server_port}"
sys.exit(subprocess.run(command, check=False).returncode)
