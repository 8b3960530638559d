"""refused.py COMMAND...: fail unless the command exits with 2, soon and while small.

Memory is measured and not limited, since AddressSanitizer reserves terabytes.
"""

import resource
import subprocess
import sys

# These leave room for a build with sanitizers and without optimisation.
CPU_SECONDS = 30
MEBIBYTES = 1024

resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
status = subprocess.run(sys.argv[1:], stderr=subprocess.STDOUT).returncode
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024
if status != 2 or peak > MEBIBYTES:
    sys.exit(f"the exit status is {status}, after using {peak} MiB")
