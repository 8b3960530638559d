"""Puts the findings of a text report in the order of their places, for a test that
is not about their rank. What comes before and after the causes stays as it is."""

import re
import sys

CAUSE = re.compile(r"^\d+\. .*\n.*\n((?:.+\n)+)\n", re.M)
FINDING = re.compile(r"(.+?):(\d+):(\d+): warning: .*\n(?:(?!.*: warning: ).*\n)*")

report = sys.stdin.read()
before, *causes, after = CAUSE.split(report) if CAUSE.search(report) else (report, "")
findings = sorted(
    FINDING.finditer("".join(causes)), key=lambda f: (f[1], int(f[2]), int(f[3]))
)
print(before, *(finding[0] for finding in findings), after, sep="", end="")
