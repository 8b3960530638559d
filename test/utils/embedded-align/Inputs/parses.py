"""parses.py FILES STATUS ARGUMENT...: check the database in this folder.

It fails unless that parses so many files, ends with that status, and prints what a
run without the cache does.
"""

import re
import subprocess
import sys
from typing import NamedTuple


class Run(NamedTuple):
    parsed: int
    on_saved_headers: int
    # The status, the report and the errors.
    outcome: tuple[int, str, str]


def start(*arguments):
    command = ["embedded-align", "check", "-p", ".", "--print-statistics", *arguments]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True)


def finish(process):
    report, errors = process.communicate()
    statistics = r".*: (\d+) files? parsed.*\n *(\d+) files? started.*\n.*linking\n"
    counts = re.match(statistics, errors)
    if not counts:
        sys.exit(errors)
    outcome = (process.returncode, report, errors[counts.end():])
    return Run(int(counts[1]), int(counts[2]), outcome)


def compare(cached, *arguments):
    fresh = finish(start(*arguments, "--no-cache"))
    for run in cached:
        if run.outcome != fresh.outcome:
            print(*run.outcome, "but without the cache:", *fresh.outcome, sep="\n")
            sys.exit(1)
    return fresh


if __name__ == "__main__":
    files, status, *more = sys.argv[1:]
    run = finish(start(*more))
    compare([run], *more)
    if (run.parsed, run.outcome[0]) != (int(files), int(status)):
        sys.exit(f"{run.parsed} files were parsed, and the outcome is {run.outcome}")
