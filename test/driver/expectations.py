"""Reads the expectations beside the code, and matches them with FileCheck."""

import re
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from findings import Failure, run

DIRECTIVE = re.compile(r"// *([\w-]+)-(WARNING|NOTE|FIXES): *(.*)")
CHECK_NAME = re.compile(r"(.*?) *\[(?:embedded-align-)?([a-z-]+)\]")


class Expectation(NamedTuple):
    kind: str
    file: Path
    line: int
    pattern: str
    check: str = ""


def parse(kind, file, line, text):
    if kind != "WARNING":
        return Expectation(kind, file, line, text)
    named = CHECK_NAME.fullmatch(text)
    if not named:
        raise Failure(f"{file}:{line}: the expected warning does not name its check")
    return Expectation(kind, file, line, named[1], f"embedded-align-{named[2]}")


def read(files, prefixes):
    expected = []
    for file in files:
        code_line = 0
        for number, line in enumerate(file.read_text("utf-8").split("\n"), 1):
            if line.partition("//")[0].strip():
                code_line = number
            found = DIRECTIVE.search(line)
            if found and found[1] in prefixes:
                expected.append(parse(found[2], file, code_line, found[3].strip()))
    return expected


def file_check(directives, text):
    if not directives:
        return
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        file.write("\n".join(directives))
        file.flush()
        run("FileCheck", "--allow-empty", file.name, input=text)


def match_places(expected, findings):
    wanted = Counter((e.file, e.line, e.check) for e in expected if e.kind == "WARNING")
    problems = []
    for finding in findings:
        key = (finding.place.file, finding.place.line, finding.check)
        wanted[key] -= 1
        if wanted[key] < 0:
            problems.append(f"not expected: {finding}")
    for file, line, check in wanted.elements():
        problems.append(f"not reported: {file}:{line}: [{check}]")
    if problems:
        raise Failure(*problems)


def match_findings(expected, findings):
    match_places(expected, findings)

    def label(kind, where, check):
        return f"{kind.lower()} {check} in {where.file.name} at line {where.line},"

    messages = [("WARNING", f, f.check) for f in findings]
    messages += [("NOTE", note, "") for f in findings for note in f.notes]
    file_check(
        [
            f"CHECK-DAG: {label(e.kind, e, e.check)}{{{{.*}}}}{e.pattern}"
            for e in expected
            if e.kind != "FIXES"
        ],
        "".join(
            f"{label(kind, m.place, check)} column :{m.place.column}: {m.message}\n"
            for kind, m, check in messages
        ),
    )


def match_fixes(expected):
    fixes = [e for e in expected if e.kind == "FIXES"]
    for file in {e.file for e in fixes}:
        file_check(
            [f"CHECK: {e.pattern}" for e in fixes if e.file == file],
            DIRECTIVE.sub("", file.read_text("utf-8")),
        )
