"""A firmware build to measure on, and the commands that can be run on it."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path

from measure import Command, run

# The results for one build, by column.
Row = dict[str, float]


@dataclass
class Entry:
    """A compile from the translated database."""

    directory: str
    file: str
    arguments: list[str]


@dataclass
class Setup:
    build: Path
    llvm: str
    repeats: int


class Subject:
    def __init__(self, setup: Setup, database: Path, scratch: Path) -> None:
        self.setup = setup
        self.repeats = setup.repeats
        self.database = database.resolve()
        if self.database.is_dir():
            self.database /= "compile_commands.json"
        self.scratch = scratch
        # Stock clang-tidy cannot read a GCC database.
        run(self.command("compdb", "-o", str(scratch)))
        text = (scratch / "compile_commands.json").read_text()
        self.entries = [Entry(**entry) for entry in json.loads(text)]
        self.files = sorted({entry.file for entry in self.entries})

    def program(self, suffix: str = "") -> str:
        return str(self.setup.build / f"bin/embedded-align{suffix}")

    def library(self, name: str) -> Path:
        return self.setup.build / f"lib/libEmbeddedAlign{name}.so"

    def command(self, subcommand: str, *more: str) -> Command:
        """A cold run."""
        words = [self.program(), subcommand, "-p", str(self.database), *more]
        return Command([*words, "--no-cache"], statuses=(0, 1))

    def clang_tidy(self, file: str, *flags: str) -> Command:
        tidy = f"clang-tidy-{self.setup.llvm}"
        words = [tidy, "-p", str(self.scratch), "--quiet", *flags, file]
        # It reads all of a file in which it rejects some of GCC's C.
        return Command(words, statuses=(0, 1))

    def module(self, entry: Entry) -> Command:
        """Stock clang-tidy with our checks, set up as the command sets them up."""
        # Only the translation of a GCC entry states a version of GCC.
        is_gcc = any(word.startswith("-fgnuc-version=") for word in entry.arguments)
        config = {
            "InheritParentConfig": True,
            "Checks": "-*,embedded-align-*",
            "HeaderFilterRegex": ".*",
            "CheckOptions": {"embedded-align.Compiler": "gcc" if is_gcc else "clang"},
        }
        flags = [f"-load={self.library('Tidy')}", f"--config={json.dumps(config)}"]
        return self.clang_tidy(entry.file, *flags)
