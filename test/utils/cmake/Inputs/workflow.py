"""Runs the named steps of a GitHub workflow: workflow.py FILE STEP..."""

import subprocess
import sys

import yaml

with open(sys.argv[1], encoding="utf-8") as file:
    (job,) = yaml.safe_load(file)["jobs"].values()
scripts = {step["name"]: step["run"] for step in job["steps"] if "run" in step}
for name in sys.argv[2:]:
    if status := subprocess.run(["sh", "-ec", scripts[name]]).returncode:
        sys.exit(status)
