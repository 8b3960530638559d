#!/usr/bin/env python3
"""Measure the command, the plugin and the pass on real firmware, in one run.

Every time is given as a ratio. The exit status is 1 if the command's findings
differ from those of the clang-tidy module.
"""

from __future__ import annotations

import argparse
import json
import re
import statistics
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import corpus
from measure import Command, compare, run, succeeds

# It matches one kind of declaration, so clang-tidy does little more than parse.
CHEAP_CHECK = "{Checks: '-*,misc-misplaced-const'}"
WARNING = re.compile(
    r"^(.+?):(\d+):(\d+): warning: (.*) \[(embedded-align-[\w-]+)\]$", re.MULTILINE
)
FORMATS = {"files": "{:.0f}", "MB": "{:.0f}", "findings": "{:.0f}", "differ": "{:.0f}"}

Row = dict[str, float]


@dataclass
class Entry:
    """A compile from the translated database."""

    directory: str
    file: str
    arguments: list[str]


class Bench:
    """Measures one build. Each public method gives some columns of its row."""

    def __init__(self, args: argparse.Namespace, database: Path, scratch: str) -> None:
        self.build: Path = args.build.resolve()
        self.repeats: int = args.repeats
        self.tidy = f"clang-tidy-{args.llvm}"
        self.database = database
        self.translated = scratch
        # Stock clang-tidy cannot read a GCC database.
        run(self.command("compdb", "-o", scratch))
        text = Path(scratch, "compile_commands.json").read_text()
        self.entries = [Entry(**entry) for entry in json.loads(text)]
        self.files = sorted({entry.file for entry in self.entries})

    def command(self, subcommand: str, *more: str) -> Command:
        program = str(self.build / "bin/embedded-align")
        words = [program, subcommand, "-p", str(self.database), *more]
        return Command(words, statuses=(0, 1))

    def library(self, name: str) -> Path:
        return self.build / f"lib/libEmbeddedAlign{name}.so"

    def clang_tidy(self, file: str, *flags: str) -> Command:
        return Command([self.tidy, "-p", self.translated, "--quiet", *flags, file])

    def check(self) -> Row:
        tidy_seconds = 0.0
        for file in self.files:
            stock = self.clang_tidy(file, f"--config={CHEAP_CHECK}")
            tidy_seconds += compare({"": stock}, self.repeats)[""].cpu_seconds
        half = self.files[: (len(self.files) + 1) // 2]
        rivals = {
            "one": self.command("check", "-j1"),
            "two": self.command("check", "-j2"),
            "half": self.command("check", "-j1", *half),
        }
        used = compare(rivals, self.repeats)
        return {
            "files": len(self.files),
            "vs tidy": tidy_seconds / used["one"].cpu_seconds,
            "2 threads": used["one"].wall_seconds / used["two"].wall_seconds,
            "MB": used["one"].peak_megabytes,
            "vs half": used["one"].peak_megabytes / used["half"].peak_megabytes,
        }

    def findings(self) -> Row:
        def found(command: Command) -> set[tuple[str, ...]]:
            matches = WARNING.findall(run(command)[1])
            return {(Path(file).name, *rest) for file, *rest in matches}

        ours = found(self.command("check"))
        theirs: set[tuple[str, ...]] = set()
        for entry in self.entries:
            # Only the translation of a GCC entry states a version of GCC.
            is_gcc = any(word.startswith("-fgnuc-version=") for word in entry.arguments)
            config = {
                "InheritParentConfig": True,
                "Checks": "-*,embedded-align-*",
                "HeaderFilterRegex": ".*",
                "CheckOptions": {
                    "embedded-align.Compiler": "gcc" if is_gcc else "clang"
                },
            }
            flags = [f"-load={self.library('Tidy')}", f"--config={json.dumps(config)}"]
            theirs |= found(self.clang_tidy(entry.file, *flags))
        for finding in sorted(ours ^ theirs):
            host = "command" if finding in ours else "module"
            print(f"only from the {host}: {':'.join(finding)}", file=sys.stderr)
        return {"findings": len(ours), "differ": len(ours ^ theirs)}

    def compile(self) -> Row:
        annotate = [f"-fpass-plugin={self.library('Pass')}"]
        additions: dict[str, list[str]] = {
            "plain": [],
            "plugin": [f"-fplugin={self.library('Plugin')}"],
            "annotate": annotate,
            "size report": [*annotate, "-Rpass-analysis=embedded-align"],
        }
        seconds = dict.fromkeys(additions, 0.0)
        for entry in self.entries:
            words = [*entry.arguments, "-o", "/dev/null"]
            # Clang's assembler rejects some of what GCC's takes.
            if not succeeds(Command(words, entry.directory)):
                continue
            rivals = {
                name: Command([*words, *flags], entry.directory)
                for name, flags in additions.items()
            }
            for name, usage in compare(rivals, self.repeats).items():
                seconds[name] += usage.cpu_seconds
        plain = seconds.pop("plain")
        return {name: total / plain for name, total in seconds.items()}


PARTS: dict[str, Callable[[Bench], Row]] = {
    "check": Bench.check,
    "findings": Bench.findings,
    "compile": Bench.compile,
}


def print_row(name: str, row: Row) -> None:
    cells = [FORMATS.get(key, "{:.2f}").format(value) for key, value in row.items()]
    print_cells(name, cells)


def print_cells(name: str, cells: list[str]) -> None:
    print(f"{name:20}" + "".join(f"{cell:>12}" for cell in cells), flush=True)


def print_means(rows: list[Row]) -> None:
    means = [
        f"{statistics.geometric_mean(row[key] for row in rows):.2f}"
        if key not in FORMATS
        else ""
        for key in rows[0]
    ]
    print_cells("geometric mean", means)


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
    rows: list[Row] = []
    for database in databases:
        row: Row = {}
        with tempfile.TemporaryDirectory() as scratch:
            bench = Bench(args, database, scratch)
            for part in args.only or PARTS:
                row |= PARTS[part](bench)
        if not rows:
            print_cells("build", list(row))
        print_row((database.parent if database.is_file() else database).name, row)
        rows.append(row)
    print_means(rows)
    return int(any(row.get("differ") for row in rows))


if __name__ == "__main__":
    sys.exit(main())
