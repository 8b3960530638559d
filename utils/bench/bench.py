#!/usr/bin/env python3
"""Measure the command, the other hosts and the pass on real firmware, in one run.

Every time is given as a ratio. The exit status is 1 if the command's findings
differ from those of the clang-tidy module.
"""

from __future__ import annotations

import argparse
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import corpus
import editor
import findings
import reuse
import speed
from subject import Row, Setup, Subject

PARTS: dict[str, Callable[[Subject], Row]] = {
    "check": speed.check,
    "threads": speed.threads,
    "cache": reuse.ratios,
    "compile": speed.compiler,
    "editor": editor.reparse,
    "subcommands": speed.subcommands,
    "findings": findings.agreement,
    "rivals": findings.rivals,
}


def print_cells(name: str, cells: list[str]) -> None:
    print(f"{name:18}" + "".join(f"{cell:>14}" for cell in cells), flush=True)


def as_text(value: float) -> str:
    return str(value) if isinstance(value, int) else f"{value:.3f}"


def summary(column: list[float]) -> float:
    """The sum of counts, or the geometric mean of ratios."""
    are_counts = isinstance(column[0], int)
    return sum(column) if are_counts else statistics.geometric_mean(column)


def print_table(part: str, setup: Setup, databases: list[Path]) -> list[Row]:
    rows: list[Row] = []
    for database in databases:
        with tempfile.TemporaryDirectory() as scratch:
            subject = Subject(setup, database, Path(scratch))
            rows.append(PARTS[part](subject))
        if len(rows) == 1:
            print_cells(part, list(rows[0]))
        print_cells(subject.database.parent.name, [*map(as_text, rows[-1].values())])
    columns = ([row[key] for row in rows] for key in rows[0])
    print_cells("all", [as_text(summary(column)) for column in columns])
    print()
    return rows


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("databases", nargs="*", type=Path, help="more builds, as for -p")
    add("--build", type=Path, default=Path("build"), help="a Release build of ours")
    add("--corpus", type=Path, help="where to download to (default: BUILD/corpus)")
    add("--no-corpus", action="store_true", help="measure only the given builds")
    add("--only", choices=PARTS, action="append", help="measure only this part")
    add("--repeats", type=int, default=3, help="runs of each command (default: 3)")
    add("--llvm", default="22", help="the version of clang-tidy (default: 22)")
    args = parser.parse_args()
    if args.repeats < 1 or (args.no_corpus and not args.databases):
        parser.error("there is nothing to measure")
    if not (args.build / "bin/embedded-align").exists():
        parser.error(f"{args.build} has no bin/embedded-align; run utils/build.sh")
    return args


def main() -> int:
    args = parse_arguments()
    databases: list[Path] = args.databases
    if not args.no_corpus:
        databases = corpus.prepare(args.corpus or args.build / "corpus") + databases
    setup = Setup(args.build.resolve(), args.llvm, args.repeats)
    tables = [print_table(part, setup, databases) for part in args.only or PARTS]
    return int(any(row.get("differ") for rows in tables for row in rows))


if __name__ == "__main__":
    sys.exit(main())
