"""vast_build.py KIND: prints a log or a project file that is past one limit."""

import sys

# Each of 2,000 sources gets a copy of this.
MACRO = "M" * 300_000
SOURCES = 2000


def keil(define, path, count):
    source = f"<File><FileType>1</FileType><FilePath>{path}</FilePath></File>"
    return f"""<Project><Targets><Target><TargetOption><TargetArmAds>
<ArmAdsMisc><AdsCpuType>Cortex-M0</AdsCpuType></ArmAdsMisc>
<Cads><VariousControls><Define>{define}</Define></VariousControls></Cads>
</TargetArmAds></TargetOption><Groups><Group><Files>{source * count}</Files></Group>
</Groups></Target></Targets></Project>"""


def iar():
    return f"""<project><configuration><name>Debug</name><settings><name>ICCARM</name>
<data><option><name>CCDefines</name>{f"<state>{MACRO[:30_000]}</state>" * 10}</option>
</data></settings></configuration>{"<file><name>a.c</name></file>" * SOURCES}
</project>"""


TEXTS = {
    "commands": lambda: f"gcc -D{MACRO} -c" + " a.c" * SOURCES,
    "path": lambda: "cd deeper; " * 100_000,
    "subshells": lambda: "(" * 1_000_000,
    "entered": lambda: "make[1]: Entering directory '/lib'\n" * 50_001,
    "keil": lambda: keil(MACRO, "a.c", SOURCES),
    "variables": lambda: keil("", "$(ITSELF)/a.c", 1),
    "iar": iar,
}
print(TEXTS[sys.argv[1]]())
