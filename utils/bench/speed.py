"""Time the command, the module, the plugin and the pass against their rivals."""

from __future__ import annotations

from measure import Command, compare, run, succeeds
from subject import Row, Subject

# It matches one kind of declaration, so clang-tidy does little more than parse.
CHEAP_CHECK = "--config={Checks: '-*,misc-misplaced-const'}"


def check(subject: Subject) -> Row:
    seconds = {"stock": 0.0, "module": 0.0}
    for entry in subject.entries:
        rivals = {
            "stock": subject.clang_tidy(entry.file, CHEAP_CHECK),
            "module": subject.module(entry),
        }
        for name, spent in cpu_seconds(rivals, subject).items():
            seconds[name] += spent
    half = subject.files[: (len(subject.files) + 1) // 2]
    rivals = {
        "one": subject.command("check", "-j1"),
        "two": subject.command("check", "-j2"),
        "half": subject.command("check", "-j1", *half),
    }
    used = compare(rivals, subject.repeats)
    return {
        "files": len(subject.files),
        "vs tidy": seconds["stock"] / used["one"].cpu_seconds,
        "2 threads": used["one"].wall_seconds / used["two"].wall_seconds,
        "MB": used["one"].peak_megabytes,
        "vs half": used["one"].peak_megabytes / used["half"].peak_megabytes,
        "module": seconds["module"] / seconds["stock"],
    }


def cpu_seconds(rivals: dict[str, Command], subject: Subject) -> Row:
    used = compare(rivals, subject.repeats)
    return {name: usage.cpu_seconds for name, usage in used.items()}


def compile_all(subject: Subject, additions: dict[str, list[str]]) -> Row:
    """The seconds that Clang takes over the build with each set of flags."""
    seconds = dict.fromkeys(additions, 0.0)
    for entry in subject.entries:
        words = [*entry.arguments, "-o", "/dev/null"]
        # Clang's assembler rejects some of what GCC's takes.
        if not succeeds(Command(words, entry.directory)):
            continue
        rivals = {
            name: Command([*words, *flags], entry.directory)
            for name, flags in additions.items()
        }
        for name, spent in cpu_seconds(rivals, subject).items():
            seconds[name] += spent
    return seconds


def compiler(subject: Subject) -> Row:
    annotate = [f"-fpass-plugin={subject.library('Pass')}"]
    additions: dict[str, list[str]] = {
        "plain": [],
        "plugin": [f"-fplugin={subject.library('Plugin')}"],
        "annotate": annotate,
        "size report": [*annotate, "-Rpass-analysis=embedded-align"],
    }
    seconds = compile_all(subject, additions)
    plain = seconds.pop("plain")
    return {name: total / plain for name, total in seconds.items()}


def subcommands(subject: Subject) -> Row:
    report = str(subject.scratch / "sizes.json")
    # A file that Clang's assembler rejects is in neither time.
    size = subject.command("size", "-j1", "--all", "--format=json", "-o", report)
    size = Command(size.words, statuses=(0, 2))
    run(size)
    rivals = {
        "size": size,
        "layout": subject.command("layout", "-j1"),
        "compdb": subject.command("compdb", "-o", str(subject.scratch / "again")),
        "diff": Command([subject.program(), "diff", report, report], statuses=(0, 2)),
    }
    plain = compile_all(subject, {"plain": []})["plain"]
    return {name: spent / plain for name, spent in cpu_seconds(rivals, subject).items()}
