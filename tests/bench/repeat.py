#!/usr/bin/env python3
"""Usage: repeat.py RUNS PROGRAM...

Runs a benchmark several times, and then prints its report once more, with the median and the
range of each figure.
"""

import re
import statistics
import subprocess
import sys

FIGURE = re.compile(r"\d+(?:\.\d+)?")
VERDICT = re.compile(r"\s+(met|MISSED)$")


def run(command):
    """The lines of one report, each shown as it comes."""
    lines = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as benchmark:
        for line in benchmark.stdout:
            print(line, end="", flush=True)
            lines.append(line.rstrip("\n"))
    if benchmark.returncode != 0:
        sys.exit(benchmark.returncode)
    return lines


def spread(figures):
    ordered = sorted(figures, key=float)
    if ordered[0] == ordered[-1]:
        return ordered[0]
    decimals = len(ordered[0].partition(".")[2])
    median = statistics.median(map(float, ordered))
    return f"{median:.{decimals}f} ({ordered[0]} to {ordered[-1]})"


def merge(lines):
    """One line from each run, alike but for their figures."""
    columns = zip(*(FIGURE.findall(line) for line in lines))
    merged = FIGURE.sub(lambda _: spread(next(columns)), VERDICT.sub("", lines[0]))
    if VERDICT.search(lines[0]):
        merged += f"  met in {sum(line.endswith('met') for line in lines)} of {len(lines)}"
    return merged


def main():
    if len(sys.argv) < 3 or not sys.argv[1].isdecimal() or int(sys.argv[1]) < 1:
        sys.exit(__doc__)
    reports = [run(sys.argv[2:]) for _ in range(int(sys.argv[1]))]
    if len(reports) == 1:
        return
    if len({tuple(len(FIGURE.findall(line)) for line in report) for report in reports}) > 1:
        sys.exit("The reports differ in more than their figures, so they cannot be merged.")
    print(f"\n==== The median (and the range) of {len(reports)} runs")
    for lines in zip(*reports):
        print(merge(lines))


main()
