"""Runs the commands of a page's `console` blocks, which must print what follows them
on a terminal.

Usage: console.py PAGE
"""

import os
import pty
import re
import subprocess
import sys
import tty
from contextlib import suppress
from pathlib import Path


def on_terminal(command):
    screen, device = pty.openpty()
    tty.setraw(device)
    printed = b""
    with subprocess.Popen(command, stdout=device, env={**os.environ, "NO_COLOR": "1"}):
        os.close(device)
        # Linux marks the end of a terminal's output by an error.
        with suppress(OSError):
            while chunk := os.read(screen, 4096):
                printed += chunk
    return printed.decode()


if __name__ == "__main__":
    blocks = re.findall(r"```console\n(.*?)```", Path(sys.argv[1]).read_text(), re.S)
    examples = re.split(r"^\$ ", "".join(blocks), flags=re.M)[1:]
    assert examples
    for example in examples:
        command, _, shown = example.partition("\n")
        printed = on_terminal(command.split())
        if printed != shown:
            sys.exit(f"{command} prints:\n{printed}")
