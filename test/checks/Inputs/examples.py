"""Runs the example and the fix on each of the given pages.

Usage: examples.py MODULE PAGE...

An example's first line is `// Built with FLAGS[, and OPTION: VALUE]`.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

HEADER = re.compile(r"// Built with (.*?)(?:, and (.*))?\n")


def findings(module, source, flags, option):
    options = f"embedded-align.{option}" if option else ""
    config = f"{{Checks: '-*,embedded-align-*', CheckOptions: {{{options}}}}}"
    command = ["clang-tidy", f"-load={module}", f"--config={config}", "example.c"]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "example.c").write_text(source)
        done = subprocess.run(
            [*command, "--", *flags.split()],
            cwd=folder,
            capture_output=True,
            text=True,
            check=True,
        )
    return re.findall(r"example\.c:\d+:\d+: .*", done.stdout)


def is_true(module, page):
    example, shown, fixed = re.findall(r"```\w+\n(.*?)```", page.read_text(), re.S)
    flags, option = HEADER.match(example).groups()
    before = findings(module, example, flags, option)
    after = findings(module, fixed, flags, option)
    if before == shown.splitlines() and not after:
        return True
    print(f"{page}: the example gives", *before, "and the fix gives", *after, sep="\n")
    return False


if __name__ == "__main__":
    results = [is_true(sys.argv[1], Path(page)) for page in sys.argv[2:]]
    sys.exit(0 if all(results) else 1)
