"""exits.py STATUS COMMAND...: fail unless the command exits with STATUS."""

import subprocess
import sys

status = subprocess.run(sys.argv[2:]).returncode
if status != int(sys.argv[1]):
    sys.exit(f"the exit status is {status}, and not {sys.argv[1]}")
