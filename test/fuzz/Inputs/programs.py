"""Writes seeded csmith programs to whole/, and damaged copies of them to broken/.

usage: programs.py FIRST_SEED COUNT
"""

import random
import re
import subprocess
import sys
from pathlib import Path

CSMITH = """csmith --packed-struct --bitfields --unions --volatile-pointers --concise
    --max-funcs 2 --max-block-depth 2 --max-block-size 3 --max-expr-complexity 4
    --max-array-dim 2 --max-array-len-per-dim 4 --no-safe-math --no-checksum
    --nomain""".split()
TOKEN = re.compile(r"\w+|->|\S")
STRAY = "; { } ( ) [ ] * & , . -> = 0 struct void volatile undeclared".split()


def program(seed):
    """A program that needs no C library, and whose code is all emitted."""
    text = subprocess.check_output([*CSMITH, "--seed", str(seed)], text=True)
    return text.replace('"csmith.h"', "<stdint.h>").replace("static ", "")


def truncated(text, rng):
    return text[: rng.randrange(len(text) // 4, len(text))]


def mistyped(text, rng):
    """Drops a few tokens, or replaces them with others."""
    tokens = list(TOKEN.finditer(text))
    for token in sorted(rng.sample(tokens, 6), key=re.Match.start, reverse=True):
        other = rng.choice(["", rng.choice(STRAY), rng.choice(tokens).group()])
        start, end = token.span()
        text = text[:start] + other + text[end:]
    return text


def main():
    first, count = map(int, sys.argv[1:])
    for folder in ("whole", "broken"):
        Path(folder).mkdir(exist_ok=True)
    for seed in range(first, first + count):
        text = program(seed)
        Path(f"whole/{seed}.c").write_text(text)
        for damage in (truncated, mistyped):
            damaged = damage(text, random.Random(seed))
            Path(f"broken/{seed}-{damage.__name__}.c").write_text(damaged)


if __name__ == "__main__":
    main()
