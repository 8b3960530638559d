"""Run commands, and measure their time and memory."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Command:
    words: Sequence[str]
    folder: str | None = None
    # The exit statuses of a run that did its job.
    statuses: Sequence[int] = (0,)
    input: Path = Path(os.devnull)


@dataclass
class Usage:
    cpu_seconds: float = 0
    wall_seconds: float = 0
    peak_megabytes: float = 0


def run(command: Command) -> tuple[Usage, str]:
    """Run `command`, and return what it used and what it printed."""
    with (
        open(command.input, "rb") as given,
        tempfile.TemporaryFile() as out,
        tempfile.TemporaryFile() as err,
    ):
        start = time.perf_counter()
        child = subprocess.Popen(
            command.words, cwd=command.folder, stdin=given, stdout=out, stderr=err
        )
        _, status, used = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        printed = out.read().decode(errors="replace")
        if child.returncode not in command.statuses:
            problem = err.read().decode(errors="replace")
            sys.exit(f"{printed}{problem}failed: {' '.join(command.words)}")
    return Usage(used.ru_utime + used.ru_stime, wall, used.ru_maxrss / 1024), printed


def compare(rivals: Mapping[str, Command], repeats: int) -> dict[str, Usage]:
    """Measure each of `rivals`.

    They take turns, so that a change in the machine's load meets all alike. Noise
    only ever adds time, so the least is kept.
    """
    samples: dict[str, list[Usage]] = {name: [] for name in rivals}
    for _ in range(repeats):
        for name, command in rivals.items():
            samples[name].append(run(command)[0])
    return {
        name: Usage(
            min(usage.cpu_seconds for usage in usages),
            min(usage.wall_seconds for usage in usages),
            max(usage.peak_megabytes for usage in usages),
        )
        for name, usages in samples.items()
    }


def succeeds(command: Command) -> bool:
    done = subprocess.run(command.words, cwd=command.folder, capture_output=True)
    return done.returncode in command.statuses
