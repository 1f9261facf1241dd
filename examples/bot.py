#!/usr/bin/env python3
"""Plays unranked games, or a challenge, on the server that MINESWEEPER_URL names."""

from __future__ import annotations

import argparse
import http.client
import itertools
import json
import os
import re
import sys
import time
import urllib.parse
from datetime import datetime
from typing import Any

Json = dict[str, Any]
Cell = tuple[int, int]
Clue = tuple[set[Cell], int]  # hidden cells, and how many of them are mines

SERVER = os.environ.get("MINESWEEPER_URL", "http://127.0.0.1:8080").rstrip("/")
NOT_OURS = f"{SERVER} did not answer as minesweeperd does"
PASSING_TROUBLE = (429, 502, 503, 504)
PATIENCE_S = 120
MAX_BATCH = 2000


class Refused(Exception):
    """The server said no, for the reason that `code` names."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(f"{code}: {detail}")
        self.code = code


class Api:
    """One connection, kept open, that sends a request again until it gets an answer."""

    def __init__(self, server: str, token: str = "") -> None:
        url = urllib.parse.urlsplit(server)
        kinds = {"http": http.client.HTTPConnection, "https": http.client.HTTPSConnection}
        if url.scheme not in kinds:
            raise http.client.InvalidURL("the address must begin with http:// or https://")
        self.connection = kinds[url.scheme](url.netloc, timeout=30)
        self.root = f"{url.path}/api/game/"
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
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
                self.connection.request(method, self.root + route, body, self.headers)
                response = self.connection.getresponse()
                text = response.read()
            except (OSError, http.client.HTTPException):
                self.connection.close()
                # A server that has never answered is more likely a wrong address than a restart.
                if is_last_try or not self.has_answered:
                    raise
            else:
                self.has_answered = True
                wait = response.getheader("Retry-After", "")
                if is_last_try or not (wait or response.status in PASSING_TROUBLE):
                    return read_reply(response.status, text)
            time.sleep(int(wait) if wait.isdecimal() else 1)


def read_reply(status: int, text: bytes) -> Json:
    try:
        reply = json.loads(text)
    except ValueError:
        reply = None
    if not isinstance(reply, dict):
        raise Refused(f"status {status}", NOT_OURS)
    if status != 200:
        raise Refused(reply.get("code", f"status {status}"), reply.get("detail", NOT_OURS))
    return reply


def find_cells(board: list[str], shows: str) -> set[Cell]:
    return {(row, col) for row, line in enumerate(board) for col, it in enumerate(line)
            if it in shows}


def read_clues(board: list[str]) -> list[Clue]:
    hidden, flags = find_cells(board, "#"), find_cells(board, "F")
    clues = []
    for row, col in find_cells(board, "12345678"):
        around = set(itertools.product((row - 1, row, row + 1), (col - 1, col, col + 1)))
        if cells := around & hidden:
            clues.append((cells, int(board[row][col]) - len(around & flags)))
    return clues


def prove_singly(clues: list[Clue]) -> dict[Cell, bool]:
    """Whether each cell is a mine, where one number tells."""
    return {cell: mines > 0 for cells, mines in clues if mines in (0, len(cells)) for cell in cells}


def prove_in_pairs(clues: list[Clue]) -> dict[Cell, bool]:
    """If one number's extra mines fill the cells that it alone touches, the other's are safe."""
    proved = {}
    for (cells, mines), (others, other_mines) in itertools.permutations(clues, 2):
        if not cells.isdisjoint(others) and mines - other_mines == len(cells - others):
            proved.update({cell: cell in cells for cell in cells ^ others})
    return proved


def deduce(clues: list[Clue]) -> list[Json]:
    """The moves that the clues prove, each finding being used for the next."""
    moves: list[Json] = []
    proved = prove_singly(clues) or prove_in_pairs(clues)
    while proved:
        for (row, col), is_mine in proved.items():
            action = {"action": "flag", "mark": "flag"} if is_mine else {"action": "dig"}
            moves.append({**action, "row": row, "col": col})
        clues = [(rest, mines - sum(proved[cell] for cell in cells - rest))
                 for cells, mines in clues if (rest := cells.difference(proved))]
        proved = prove_singly(clues)
    return moves[:MAX_BATCH]


def guess(state: Json, clues: list[Clue]) -> Cell:
    """The cell that looks safest, judged roughly: by the worst number beside it."""
    hidden = sorted(find_cells(state["board"], "#"))
    risks: dict[Cell, float] = {}
    for cells, mines in clues:
        for cell in cells:
            risks[cell] = max(risks.get(cell, 0), mines / len(cells))
    return min(hidden, key=lambda cell: risks.get(cell, state["minesLeft"] / len(hidden)))


def ask_solver(api: Api, state: Json) -> Cell | None:
    """The server's choice, unless this is a challenge or the server has its solver turned off."""
    if "challengeId" in state:
        return None
    try:
        best = api.post("analyze", board=state["board"], mines=state["mines"])["best"]
    except Refused as refusal:
        if refusal.code != "not_allowed":
            raise
        return None
    return best["row"], best["col"]


def choose(api: Api, state: Json) -> list[Json]:
    """The next moves."""
    if state["status"] == "ready":
        return [{"action": "dig", "row": 3, "col": 3}]
    clues = read_clues(state["board"])
    if moves := deduce(clues):
        return moves
    row, col = ask_solver(api, state) or guess(state, clues)
    return [{"action": "dig", "row": row, "col": col}]


def play(api: Api, state: Json) -> Json:
    """Plays a game to its end."""
    if "gameId" not in state:
        sys.exit(NOT_OURS)
    game = state["gameId"]
    while state["status"] in ("ready", "playing"):
        try:
            moves = choose(api, state)
            state = api.post("moves", gameId=game, moves=moves, version=state["version"])
        except Refused as refusal:
            # The moves were sent twice because a reply was lost, or the challenge has closed.
            if refusal.code not in ("version_conflict", "game_over"):
                raise
            state = api.get("state", gameId=game)
    return state


def report(end: Json) -> None:
    board = f"board {end['boardNumber']} " if "boardNumber" in end else ""
    link = "sealed until the close" if end.get("sealed") else f"{SERVER}/?watch={end['watchId']}"
    print(f"{board}{end['status']} at {end['progress']}%: {link}", flush=True)


def await_start(api: Api, race: Json) -> None:
    """Counts down by the server's clock, which this machine's may not match."""
    print("Waiting for the race to start.", flush=True)
    while race["status"] == "waiting" and not race["opensAt"]:
        time.sleep(1)
        race = api.get("challenge", challengeId=race["challengeId"])
    if race["status"] == "waiting":
        opens, now = (datetime.fromisoformat(race[key].rstrip("Z")) for key in ("opensAt", "now"))
        time.sleep(max((opens - now).total_seconds(), 0))


def enter(api: Api, challenge_id: str) -> None:
    """Plays the boards that this account has left, so a bot that was stopped can be run again."""
    challenge = api.get("challenge", challengeId=challenge_id)
    if "boards" not in challenge:
        sys.exit(NOT_OURS)
    if challenge["race"] and not challenge["you"]:
        challenge = api.post("challenge/join", challengeId=challenge_id)
    if challenge["status"] == "waiting":
        await_start(api, challenge)
    played = challenge["you"]["played"] if challenge["you"] else 0
    for number in range(played + 1, challenge["boards"] + 1):
        try:
            # With its number, a request that is sent twice spends one board.
            report(play(api, api.post("start", challengeId=challenge_id, boardNumber=number)))
        except Refused as refusal:
            if refusal.code != "unknown_game":
                raise
            print(f"board {number} lost: it expired, or was begun under another token", flush=True)
    challenge = api.get("challenge", challengeId=challenge_id)
    if you := challenge["you"]:
        print(f"won {you['won']} of {you['played']}: place {you['rank']} of {challenge['total']}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--challenge", metavar="ID", help="enter it, with MINESWEEPER_TOKEN")
    kind.add_argument("difficulty", nargs="?")
    parser.add_argument("games", nargs="?", type=int, default=1)
    options = parser.parse_args()
    try:
        if options.challenge is not None:
            token = os.environ.get("MINESWEEPER_TOKEN", "").strip()
            if not re.fullmatch(r"msa_\w+", token, re.ASCII):
                sys.exit("Set MINESWEEPER_TOKEN to an account's token, which begins with msa_.")
            enter(Api(SERVER, token), options.challenge)
            return
        api = Api(SERVER)
        settings = {"difficulty": options.difficulty or "easy", "player": "Example bot"}
        for _ in range(options.games):
            report(play(api, api.post("start", ranked=False, **settings)))
    except Refused as refusal:
        sys.exit(str(refusal))
    except (OSError, http.client.HTTPException) as error:
        sys.exit(f"No reply from {SERVER}: {error}")


if __name__ == "__main__":
    main()
