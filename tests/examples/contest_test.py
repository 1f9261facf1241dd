"""Runs the commands of docs/contests.md, at their full size, on the daemon in $MINESWEEPERD."""

import csv
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

# The server takes a free port, and is stopped if a later command fails.
AFTER_START = """
trap 'kill $server 2>/dev/null || true; wait' EXIT
url=$(grep '^listening on ' contest/logs/server)
"""


def commands():
    page = Path("docs/contests.md").read_text()
    start, *rest = re.findall(r"^```sh\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    later = "".join(rest).replace("http://127.0.0.1:8080", "${url#listening on }")
    return f"{start}{AFTER_START}{later}wait $server\n"


def read_csv(path):
    return list(csv.DictReader(path.read_text().splitlines()))


class Contest(unittest.TestCase):
    def test_the_page_leads_from_an_empty_server_to_the_results(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        folder = Path(scratch.name)
        (folder / "examples").symlink_to(Path("examples").resolve())
        (folder / "build").mkdir()
        (folder / "build/minesweeperd").symlink_to(os.environ["MINESWEEPERD"])
        env = {key: it for key, it in os.environ.items() if not key.startswith("MINESWEEPER_")}
        subprocess.run(["timeout", "600", "bash", "-euo", "pipefail", "-c", commands()],
                       cwd=folder, env={**env, "MINESWEEPER_PORT": "0"}, check=True)

        results = read_csv(folder / "contest/results.csv")
        names = [f"Team {number:02}" for number in range(1, 31)]
        self.assertCountEqual([row["name"] for row in results], names)
        wins = [int(row["won"]) for row in results]
        self.assertEqual(wins, sorted(wins, reverse=True))
        self.assertGreater(min(wins), 160)
        for row in results:
            log = (folder / "contest/logs" / row["name"]).read_text()
            self.assertEqual((row["status"], row["played"]), ("finished", "200"), log)
            self.assertEqual(log.count("won at 100%"), int(row["won"]))
            self.assertIn(f"won {row['won']} of 200: place ", log)

        boards = read_csv(folder / "contest/team-01.csv")
        self.assertCountEqual([int(row["boardNumber"]) for row in boards], range(1, 201))
        for secret in ("admin", "host", "tokens/Team 01"):
            self.assertEqual((folder / "contest" / secret).stat().st_mode & 0o077, 0)


if __name__ == "__main__":
    unittest.main()
