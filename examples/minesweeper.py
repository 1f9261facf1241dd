#!/usr/bin/env python3
"""Minesweeper and its solver in Python, over libminesweeper: no server, and no HTTP.

    game = Game("expert", seed="hello")
    while not game.has_ended:
        game.dig(*game.best())

Run as a program, it plays games that way and prints how many it won.
"""

from __future__ import annotations

import argparse
import os
import sys
import weakref
from ctypes import CDLL, POINTER, Structure, byref, string_at
from ctypes import c_bool, c_char_p, c_double, c_int, c_int64, c_size_t, c_uint8, c_void_p
from pathlib import Path
from typing import NamedTuple

__all__ = ["Cell", "Game", "MinesweeperError", "Size"]

_STATUSES = ("ready", "playing", "won", "lost")
_MARKS = {"cycle": 0, "flag": 1, "question": 2, "none": 3}
_ERR_NEEDS_LAYOUT = 10


class Cell(NamedTuple):
    row: int
    col: int


class Size(NamedTuple):
    rows: int
    cols: int
    mines: int


class MinesweeperError(Exception):
    """The library refused a call, which changed nothing."""


# The structs of include/minesweeper, whose layout no release with this soname changes.


class _Cell(Structure):
    _fields_ = [("row", c_int), ("col", c_int)]


class _Size(Structure):
    _fields_ = [("rows", c_int), ("cols", c_int), ("mines", c_int)]


class _Key(Structure):
    _fields_ = [("bytes", c_uint8 * 32)]


class _Setup(Structure):
    _fields_ = [
        ("difficulty", c_void_p),
        ("size", _Size),
        ("first_dig", c_int),
        ("no_guess", c_bool),
        ("unranked", c_bool),
        ("key", _Key),
    ]


class _View(Structure):
    _fields_ = [("size", _Size), ("cells", c_void_p)]


class _Move(Structure):
    _fields_ = [("action", c_int), ("cell", _Cell), ("mark", c_int), ("at_ms", c_int64)]


class _State(Structure):
    _fields_ = [
        ("status", c_int),
        ("ranked", c_bool),
        ("version", c_int),
        ("last_move", _Move),
        ("mines_left", c_int),
        ("opened", c_int),
        ("progress", c_int),
        ("score", c_int),
        ("hints_left", c_int),
        ("elapsed_ms", c_int64),
    ]


class _Analysis(Structure):
    _fields_ = [("probabilities", c_void_p), ("has_best", c_bool), ("best", _Cell)]


def _load() -> CDLL:
    """MINESWEEPER_LIBRARY, or else the one built in this source tree, or the installed one."""
    name = "libminesweeper.so.1"
    built = sorted(Path(__file__).resolve().parent.parent.glob(f"build/{name}.*"))
    try:
        library = CDLL(os.environ.get("MINESWEEPER_LIBRARY") or str(built[-1] if built else name))
    except OSError as error:
        raise ImportError(f"{error}. Run make, or set MINESWEEPER_LIBRARY.") from None

    def declare(function: str, result: type | None, *arguments: type) -> None:
        getattr(library, function).restype = result
        getattr(library, function).argtypes = arguments

    declare("ms_error_text", c_char_p, c_int)
    declare("ms_difficulty_find", c_void_p, c_char_p)
    declare("ms_key_from_seed", _Key, c_char_p, c_size_t)
    declare("ms_game_new", c_int, POINTER(_Setup), POINTER(c_void_p))
    declare("ms_game_free", None, c_void_p)
    declare("ms_game_view", _View, c_void_p)
    declare("ms_game_state", _State, c_void_p, c_int64)
    declare("ms_game_dig", c_int, c_void_p, _Cell, c_int64)
    declare("ms_game_flag", c_int, c_void_p, _Cell, c_int, c_int64)
    declare("ms_game_chord", c_int, c_void_p, _Cell, c_int64)
    declare("ms_no_guess_lay", c_int, c_void_p, _Cell)
    declare("ms_view_probabilities", c_int, POINTER(_View), POINTER(c_double))
    declare("ms_view_analyze", c_int, POINTER(_View), POINTER(POINTER(_Analysis)))
    declare("ms_analysis_free", None, POINTER(_Analysis))
    return library


_library = _load()


def _check(error: int) -> None:
    if error:
        raise MinesweeperError(_library.ms_error_text(error).decode())


def _ints(*numbers: int) -> list[int]:
    """ctypes would wrap a number too large for an int. As -1, the library refuses it."""
    return [number if c_int(number).value == number else -1 for number in numbers]


class Game:
    """One game. With a `seed` and the same first dig, it has the same mines as on the server."""

    def __init__(
        self,
        board: str | tuple[int, int, int] = "easy",
        *,
        seed: str | int | None = None,
        no_guess: bool = False,
        safe_first_dig: bool = False,
    ) -> None:
        """`board` is a difficulty's name, or else (rows, cols, mines)."""
        setup = _Setup(no_guess=no_guess, first_dig=int(safe_first_dig))
        if isinstance(board, str):
            setup.difficulty = _library.ms_difficulty_find(board.encode())
            if not setup.difficulty:
                raise MinesweeperError(f"no difficulty is named {board!r}")
        else:
            setup.size = _Size(*_ints(*board))
        secret = os.urandom(32) if seed is None else str(seed).encode()
        setup.key = _library.ms_key_from_seed(secret, len(secret))

        self._game = c_void_p()
        _check(_library.ms_game_new(setup, byref(self._game)))
        weakref.finalize(self, _library.ms_game_free, self._game)
        self._view = _library.ms_game_view(self._game)
        self.size = Size(self._view.size.rows, self._view.size.cols, self._view.size.mines)

    def __reduce__(self) -> str:
        raise TypeError("a Game owns memory in the library, so it cannot be copied or pickled")

    @property
    def status(self) -> str:
        """ready, playing, won or lost."""
        return _STATUSES[int(_library.ms_game_state(self._game, 0).status)]

    @property
    def has_ended(self) -> bool:
        return self.status in ("won", "lost")

    @property
    def progress(self) -> int:
        """The percentage of the safe cells that are open."""
        return int(_library.ms_game_state(self._game, 0).progress)

    @property
    def board(self) -> list[str]:
        """The rows as the player sees them, in the API's characters."""
        rows, cols, _ = self.size
        cells = string_at(self._view.cells, rows * cols).decode()
        return [cells[row * cols:(row + 1) * cols] for row in range(rows)]

    def dig(self, row: int, col: int) -> None:
        cell = _Cell(*_ints(row, col))
        error = _library.ms_game_dig(self._game, cell, 0)
        if error == _ERR_NEEDS_LAYOUT:
            _check(_library.ms_no_guess_lay(self._game, cell))
            error = _library.ms_game_dig(self._game, cell, 0)
        _check(error)

    def flag(self, row: int, col: int, mark: str = "cycle") -> None:
        """Cycles the cell's mark, or sets it to flag, question or none."""
        _check(_library.ms_game_flag(self._game, _Cell(*_ints(row, col)), _MARKS[mark], 0))

    def chord(self, row: int, col: int) -> None:
        _check(_library.ms_game_chord(self._game, _Cell(*_ints(row, col)), 0))

    def probabilities(self) -> list[list[float]]:
        """The exact chance of a mine in each cell; 0 where it is open."""
        rows, cols, _ = self.size
        chances = (c_double * (rows * cols))()
        _check(_library.ms_view_probabilities(self._view, chances))
        return [chances[row * cols:(row + 1) * cols] for row in range(rows)]

    def best(self) -> Cell:
        """The dig most likely to lead to a win. Like the rest of the solver, it ignores flags."""
        analysis = POINTER(_Analysis)()
        _check(_library.ms_view_analyze(self._view, byref(analysis)))
        try:
            if not analysis.contents.has_best:
                raise MinesweeperError("every safe cell is open")
            return Cell(analysis.contents.best.row, analysis.contents.best.col)
        finally:
            _library.ms_analysis_free(analysis)


def _wins(difficulty: str, seed: int) -> bool:
    game = Game(difficulty, seed=seed)
    game.dig(3, 3)
    while not game.has_ended:
        game.dig(*game.best())
    return game.status == "won"


def _main() -> None:
    parser = argparse.ArgumentParser(description="Lets the solver play, on the seeds from 0.")
    parser.add_argument("difficulty", nargs="?", default="easy")
    parser.add_argument("games", nargs="?", type=int, default=1000)
    options = parser.parse_args()
    try:
        won = sum(_wins(options.difficulty, seed) for seed in range(options.games))
    except MinesweeperError as error:
        sys.exit(str(error))
    print(f"won {won} of {options.games}")


if __name__ == "__main__":
    _main()
