"""fault.py FUNCTION N FAULT COMMAND...: run FAULT in COMMAND's Nth call of FUNCTION.

It needs ./faults.so. It prints how the command ended, once all its processes have.
"""

import os
import signal
import subprocess
import sys

function, call, fault, *command = sys.argv[1:]
preload = f"{os.environ.get('LD_PRELOAD', '')} {os.path.abspath('faults.so')}"
environment = {
    **os.environ,
    "LD_PRELOAD": preload,
    "FAULT_AT": function,
    "FAULT_SKIP": str(int(call) - 1),
    "FAULT": fault,
}
signal.signal(signal.SIGINT, signal.default_int_handler)
# In a session of its own, `kill -INT 0` is what Ctrl-C does on a terminal.
ended = subprocess.run(
    command, env=environment, start_new_session=True, capture_output=True, timeout=60
)
print(ended.stderr.decode(), end="")
status = ended.returncode
print("ended by", signal.Signals(-status).name if status < 0 else f"status {status}")
