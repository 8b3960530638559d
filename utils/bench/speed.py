"""Time the command, the module, the plugin and the pass against their rivals."""

from __future__ import annotations

from measure import Command, compare, run, succeeds
from subject import Entry, Row, Subject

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
        "half": subject.command("check", "-j1", *half),
    }
    used = compare(rivals, subject.repeats)
    return {
        "files": len(subject.files),
        "vs tidy": seconds["stock"] / used["one"].cpu_seconds,
        "MB": used["one"].peak_megabytes,
        "vs half": used["one"].peak_megabytes / used["half"].peak_megabytes,
        "module": seconds["module"] / seconds["stock"],
    }


def threads(subject: Subject) -> Row:
    rivals = {flag: subject.command("check", flag) for flag in ("-j1", "-j2")}
    used = compare(rivals, subject.repeats)
    return {"2 threads": used["-j1"].wall_seconds / used["-j2"].wall_seconds}


def cpu_seconds(rivals: dict[str, Command], subject: Subject) -> Row:
    used = compare(rivals, subject.repeats)
    return {name: usage.cpu_seconds for name, usage in used.items()}


def compilable(subject: Subject) -> list[Entry]:
    """Clang's assembler rejects some of what GCC's takes."""
    return [
        entry
        for entry in subject.entries
        if succeeds(Command([*entry.arguments, "-o", "/dev/null"], entry.directory))
    ]


def compile_all(
    subject: Subject, entries: list[Entry], additions: dict[str, list[str]]
) -> Row:
    """The seconds that Clang takes over the build with each set of flags."""
    seconds = dict.fromkeys(additions, 0.0)
    for entry in entries:
        words = [*entry.arguments, "-o", "/dev/null"]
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
    seconds = compile_all(subject, compilable(subject), additions)
    plain = seconds.pop("plain")
    return {name: total / plain for name, total in seconds.items()}


def subcommands(subject: Subject) -> Row:
    entries = compilable(subject)
    files = [entry.file for entry in entries]
    report = str(subject.scratch / "sizes.json")
    again = str(subject.scratch / "again")
    run(subject.command("size", "--all", "--format=json", "-o", report, *files))
    rivals = {
        "diff": Command([subject.program(), "diff", report, report]),
        "size": subject.command("size", "-j1", *files),
        "layout": subject.command("layout", "-j1", *files),
        "compdb": subject.command("compdb", "-o", again, *files),
        "HTML": subject.command("check", "-j1", "--format=html", *files),
    }
    plain = compile_all(subject, entries, {"plain": []})["plain"]
    return {name: spent / plain for name, spent in cpu_seconds(rivals, subject).items()}
