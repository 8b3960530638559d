"""database.py FILE... -- COMMAND...: write compile_commands.json here."""

import json
import sys
from pathlib import Path

dashes = sys.argv.index("--")
command = sys.argv[dashes:][1:]
entries = [
    {"directory": ".", "file": file, "arguments": [*command, "-c", file]}
    for file in sys.argv[1:dashes]
]
Path("compile_commands.json").write_text(json.dumps(entries))
