"""examples/minesweeper.py, on the shared library that MINESWEEPER_LIBRARY names."""

import copy
import subprocess
import sys
import unittest

import minesweeper
from minesweeper import Game, MinesweeperError


class BindingTest(unittest.TestCase):
    def test_a_game_shows_its_moves(self):
        game = Game((3, 3, 8))
        game.flag(0, 0)
        game.flag(0, 1, "question")
        self.assertEqual((game.status, game.board), ("ready", ["F?#", "###", "###"]))
        game.dig(1, 1)
        self.assertEqual((game.status, game.progress), ("won", 100))
        self.assertEqual(game.board, ["FFF", "F8F", "FFF"])

    def test_a_seed_gives_the_board_that_it_gives_on_the_server(self):
        # tests/api/start_test.c pins the same mines.
        game = Game("easy", seed="minesweeper")
        game.dig(4, 4)
        self.assertEqual(
            " ".join(game.board),
            "######### ######### 1111##### 0001112## 0000001## "
            "0000112## 11001#### #1012#### #101#####",
        )

    def test_the_probabilities_add_up_to_the_mines(self):
        game = Game("expert", seed=1, safe_first_dig=True)
        game.dig(0, 0)
        chances = game.probabilities()
        self.assertEqual((len(chances), len(chances[0]), chances[0][0]), (16, 30, 0))
        self.assertAlmostEqual(sum(map(sum, chances)), game.size.mines)

    def test_a_chord_opens_what_the_flags_leave(self):
        game = Game("medium", seed=1, no_guess=True)
        game.dig(8, 8)
        before = game.progress
        for row, chances in enumerate(game.probabilities()):
            for col in (col for col, chance in enumerate(chances) if chance == 1):
                game.flag(row, col)
        for cell in range(16 * 16):
            if not game.has_ended:
                game.chord(*divmod(cell, 16))
        self.assertGreater(game.progress, before)

    def test_the_solver_wins_every_no_guess_game(self):
        for _ in range(20):
            game = Game("expert", no_guess=True)
            game.dig(3, 3)
            while not game.has_ended:
                game.dig(*game.best())
            self.assertEqual(game.status, "won")

    def test_a_refusal_names_its_cause(self):
        for cause, call in {
            "no difficulty": lambda: Game("impossible"),
            "invalid": lambda: Game((2, 2, 4)),
            "row is off": lambda: Game().dig(2**32, 0),
            "column is off": lambda: Game().chord(0, 9),
        }.items():
            self.assertRaisesRegex(MinesweeperError, cause, call)
        self.assertRaises(TypeError, copy.copy, Game())
        self.assertRaises(TypeError, copy.deepcopy, Game())

    def test_it_runs_as_a_program(self):
        command = [sys.executable, minesweeper.__file__, "easy", "100"]
        self.assertRegex(subprocess.check_output(command, text=True), r"^won 9\d of 100\n")


if __name__ == "__main__":
    unittest.main()
