#!/usr/bin/env python3
"""Plays unranked games over HTTP, on the server that MINESWEEPER_URL names."""

from __future__ import annotations

import argparse
import http.client
import json
import os
import sys
import time
import urllib.parse
from typing import Any

Json = dict[str, Any]

SERVER = os.environ.get("MINESWEEPER_URL", "http://127.0.0.1:8080").rstrip("/")
PASSING_TROUBLE = (429, 502, 503, 504)
PATIENCE_S = 120


class Refused(Exception):
    """The server said no, for the reason that `code` names."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(f"{code}: {detail}")
        self.code = code


class Api:
    """One connection, kept open, that sends a request again until it gets an answer."""

    def __init__(self, server: str) -> None:
        url = urllib.parse.urlsplit(server)
        kinds = {"http": http.client.HTTPConnection, "https": http.client.HTTPSConnection}
        if url.scheme not in kinds:
            raise http.client.InvalidURL("the address must begin with http:// or https://")
        self.connection = kinds[url.scheme](url.netloc, timeout=30)
        self.root = f"{url.path}/api/game/"
        self.has_answered = False

    def get(self, route: str, **fields: Any) -> Json:
        return self.request("GET", f"{route}?{urllib.parse.urlencode(fields)}", None)

    def post(self, route: str, **fields: Any) -> Json:
        return self.request("POST", route, json.dumps(fields).encode())

    def request(self, method: str, route: str, body: bytes | None) -> Json:
        deadline = time.monotonic() + PATIENCE_S
        while True:
            is_last_try = time.monotonic() > deadline
            wait = ""
            try:
                self.connection.request(method, self.root + route, body)
                response = self.connection.getresponse()
                text = response.read()
            except (OSError, http.client.HTTPException):
                self.connection.close()
                # A server that has never answered is more likely a wrong address than a restart.
                if is_last_try or not self.has_answered:
                    raise
            else:
                self.has_answered = True
                if is_last_try or response.status not in PASSING_TROUBLE:
                    return read_reply(response.status, text)
                wait = response.getheader("Retry-After", "")
            time.sleep(int(wait) if wait.isdecimal() else 1)


def read_reply(status: int, text: bytes) -> Json:
    try:
        reply: Json = json.loads(text)
    except ValueError:
        raise Refused(f"status {status}", "the reply is not JSON") from None
    if status != 200:
        raise Refused(reply.get("code", f"status {status}"), reply.get("detail", ""))
    return reply


def deduce(board: list[str]) -> list[Json]:
    """The moves that follow from one number each."""
    cells = {(row, col): shows for row, line in enumerate(board) for col, shows in enumerate(line)}
    moves: dict[tuple[int, int], Json] = {}
    for (row, col), shows in cells.items():
        if shows not in "12345678":
            continue
        around = [(row + down, col + across) for down in (-1, 0, 1) for across in (-1, 0, 1)]
        hidden = [cell for cell in around if cells.get(cell) == "#"]
        missing = int(shows) - sum(cells.get(cell) == "F" for cell in around)
        for cell in hidden:
            if missing == 0:
                moves[cell] = {"action": "dig"}
            elif missing == len(hidden):
                moves[cell] = {"action": "flag", "mark": "flag"}
    return [{**move, "row": row, "col": col} for (row, col), move in moves.items()]


def choose(api: Api, state: Json) -> list[Json]:
    """The next moves. When it is stuck, it asks the server's solver."""
    if state["status"] == "ready":
        return [{"action": "dig", "row": 3, "col": 3}]
    if moves := deduce(state["board"]):
        return moves
    best = api.post("analyze", board=state["board"], mines=state["mines"])["best"]
    return [{"action": "dig", "row": best["row"], "col": best["col"]}]


def play(api: Api, state: Json) -> Json:
    """Plays a game to its end."""
    game = state["gameId"]
    while state["status"] in ("ready", "playing"):
        try:
            moves = choose(api, state)
            state = api.post("moves", gameId=game, moves=moves, version=state["version"])
        except Refused as refusal:
            # The moves were sent twice because a reply was lost, and were made the first time.
            if refusal.code != "version_conflict":
                raise
            state = api.get("state", gameId=game)
    return state


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("difficulty", nargs="?", default="easy")
    parser.add_argument("games", nargs="?", type=int, default=1)
    options = parser.parse_args()
    try:
        api = Api(SERVER)
        for _ in range(options.games):
            start = api.post(
                "start", difficulty=options.difficulty, ranked=False, player="Example bot"
            )
            end = play(api, start)
            link = f"{SERVER}/?watch={end['watchId']}"
            print(f"{end['status']} at {end['progress']}%: {link}", flush=True)
    except Refused as refusal:
        sys.exit(str(refusal))
    except (OSError, http.client.HTTPException) as error:
        sys.exit(f"No reply from {SERVER}: {error}")


if __name__ == "__main__":
    main()
