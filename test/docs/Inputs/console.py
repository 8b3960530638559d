"""Runs the commands of a page's `console` blocks, which must print what follows them.

Usage: console.py PAGE
"""

import re
import subprocess
import sys
from pathlib import Path

blocks = re.findall(r"```console\n(.*?)```", Path(sys.argv[1]).read_text(), re.S)
examples = re.split(r"^\$ ", "".join(blocks), flags=re.M)[1:]
assert examples
for example in examples:
    command, _, shown = example.partition("\n")
    printed = subprocess.run(command.split(), capture_output=True, text=True).stdout
    if printed != shown:
        sys.exit(f"{command} prints:\n{printed}")
