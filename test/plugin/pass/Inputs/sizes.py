"""Checks the sizes that the pass reports against an object file's symbols.

Usage: sizes.py PLUGIN CLANG_ARGUMENT...

The object must also be the same, byte for byte, without the pass. If the source
mentions ALIGNED, defining that macro must make every access naturally aligned
and move none, which gives the aligned sizes to expect.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

REMARK = r"remark: '(\S+)' is (\d+) bytes, (\d+) when naturally aligned"


def build(output: Path, arguments: list[str]) -> str:
    command = ["clang", "-c", "-o", str(output), *arguments]
    result = subprocess.run(command, stderr=subprocess.PIPE, text=True)
    if result.returncode:
        sys.exit(result.stderr)
    return result.stderr


def symbol_sizes(output: Path) -> dict[str, str]:
    listing = subprocess.check_output(["llvm-nm", "-P", "-td", output], text=True)
    return {line.split()[0]: line.split()[3] for line in listing.splitlines()}


def check(output: Path, plugin: str, arguments: list[str]) -> None:
    build(output, arguments)
    plain, sizes = output.read_bytes(), symbol_sizes(output)
    loaded = [*arguments, f"-fpass-plugin={plugin}"]
    build(output, loaded)
    assert output.read_bytes() == plain, "annotating changed the object"
    remarks = build(output, [*loaded, "-Rpass-analysis=embedded-align"])
    assert output.read_bytes() == plain, "measuring changed the object"
    assert "not measured" not in remarks, remarks

    reported = re.findall(REMARK, remarks)
    assert reported, "no function was reported"
    for name, size, _ in reported:
        assert size == sizes[name], f"{name} is {sizes[name]} bytes, not {size}"

    if "ALIGNED" in Path(arguments[-1]).read_text():
        build(output, [*arguments, "-DALIGNED"])
        ideal = symbol_sizes(output)
        for name, _, size in reported:
            assert size == ideal[name], f"aligned {name} is {ideal[name]}, not {size}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        check(Path(folder, "out.o"), sys.argv[1], sys.argv[2:])
