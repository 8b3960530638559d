"""Time what the checks add to a reparse in clangd."""

from __future__ import annotations

import json
import statistics
from collections.abc import Iterator
from pathlib import Path

from measure import Command, compare
from subject import Row, Subject

FILES = 6
EDITS = 40
NO_CHECKS = "Diagnostics: {ClangTidy: {Remove: '*'}}\n"
OUR_CHECKS = NO_CHECKS + "---\nDiagnostics: {ClangTidy: {Add: 'embedded-align-*'}}\n"


def messages(file: Path, edits: int) -> Iterator[dict[str, object]]:
    """An editor's half of a session that opens `file` and appends to it."""
    text = file.read_text(errors="replace")
    yield {"id": 0, "method": "initialize", "params": {"capabilities": {}}}
    document = {"uri": file.as_uri(), "languageId": "", "text": text}
    yield {"method": "textDocument/didOpen", "params": {"textDocument": document}}
    for edit in range(edits):
        change = {
            "textDocument": {"uri": file.as_uri()},
            "contentChanges": [{"text": f"{text}\n// {edit}\n"}],
            "wantDiagnostics": True,
        }
        yield {"method": "textDocument/didChange", "params": change}
    yield {"id": 1, "method": "shutdown"}
    yield {"method": "exit"}


def session(subject: Subject, file: Path, edits: int, config: str) -> Command:
    """With --sync, clangd finishes each message of a script before the next."""
    home = subject.scratch / f"editor-{edits}-{len(config)}"
    (home / "clangd").mkdir(parents=True, exist_ok=True)
    (home / "clangd/config.yaml").write_text(config)
    with open(home / "script", "wb") as script:
        for message in messages(file, edits):
            body = json.dumps({"jsonrpc": "2.0", **message}).encode()
            script.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    words = ["env", f"XDG_CONFIG_HOME={home}", subject.program("-clangd"), "--sync"]
    words += [f"--compile-commands-dir={subject.scratch}", "--background-index=false"]
    return Command(words, input=home / "script")


def ratio(subject: Subject, file: Path) -> float:
    rivals = {
        f"{name} {edits}": session(subject, file, edits, config)
        for name, config in {"off": NO_CHECKS, "on": OUR_CHECKS}.items()
        for edits in (0, EDITS)
    }
    used = compare(rivals, subject.repeats)
    off, on = (
        used[f"{name} {EDITS}"].cpu_seconds - used[f"{name} 0"].cpu_seconds
        for name in ("off", "on")
    )
    return on / off


def reparse(subject: Subject) -> Row:
    """Takes files of evenly spaced ranks by size, the largest among them."""
    by_size = sorted(map(Path, subject.files), key=lambda file: -file.stat().st_size)
    chosen = by_size[:: max(len(by_size) // FILES, 1)][:FILES]
    ratios = [ratio(subject, file) for file in chosen]
    return {"reparse": statistics.geometric_mean(ratios), "largest": ratios[0]}
