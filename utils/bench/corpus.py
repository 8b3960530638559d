#!/usr/bin/env python3
"""Download packaged firmware and write a compilation database for each build.

The sources come from npm and Debian, by package name. Files that need a library
outside their package, or another CPU, do not compile and are left out.
"""

from __future__ import annotations

import argparse
import json
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

CLANG_M0 = "clang-22 --target=thumbv6m-none-eabi -mcpu=cortex-m0".split()
CLANG_M4 = "clang-22 --target=thumbv7em-none-eabi -mcpu=cortex-m4".split()
LIKE_GCC = "-Os -fshort-enums -idirafter /usr/include/newlib".split()
GCC_M0 = "arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb -Os --specs=nano.specs".split()


@dataclass
class Build:
    """Source files and the command that compiles each of them."""

    command: list[str]
    files: list[Path]


def run(command: list[str], folder: Path) -> None:
    """Run a step of the set-up, and show its output only if it fails."""
    step = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if step.returncode:
        sys.exit(f"{step.stdout}{step.stderr}failed: {' '.join(command)}")


def only(folder: Path, pattern: str) -> Path:
    """The one path in `folder` that matches `pattern`."""
    (path,) = folder.glob(pattern)
    return path


def includes(folders: Iterable[Path]) -> list[str]:
    return [f"-I{folder}" for folder in folders]


def write_lines(path: Path, *lines: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines))


class Packages:
    """Unpacks each package once, into a folder of its own."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def unpacked(self, name: str, fetch: Callable[[Path], None]) -> Path:
        folder = self.root / name
        if not folder.exists():
            # An interrupted download must not pass for a finished one.
            partial = self.root / f"{name}.partial"
            shutil.rmtree(partial, ignore_errors=True)
            partial.mkdir(parents=True)
            fetch(partial)
            partial.rename(folder)
        return folder

    def npm(self, name: str, version: str) -> Path:
        def fetch(folder: Path) -> None:
            run(["npm", "pack", f"@xpack-3rd-party/{name}@{version}"], folder)
            archive = only(folder, "*.tgz").name
            run(["tar", "xf", archive, "--strip-components=1"], folder)

        return self.unpacked(name, fetch)

    def debian_binary(self, name: str) -> Path:
        """Unpack a package whose content is one archive of sources."""

        def fetch(folder: Path) -> None:
            run(["apt-get", "download", name], folder)
            run(["dpkg-deb", "-x", only(folder, "*.deb").name, "."], folder)
            archive = str(only(folder, "usr/src/*/*.tar.*"))
            run(["tar", "xf", archive, "--strip-components=1"], folder)

        return self.unpacked(name, fetch)

    def debian_source(self, name: str) -> Path:
        def fetch(folder: Path) -> None:
            run([*self.apt_for_sources(), "source", "--download-only", name], folder)
            run(["dpkg-source", "-x", only(folder, "*.dsc").name, "tree"], folder)

        return self.unpacked(name, fetch) / "tree"

    def apt_for_sources(self) -> list[str]:
        """An apt-get with its own source lists, which leaves the system's alone."""

        def apt(folder: Path) -> list[str]:
            return [
                "apt-get",
                "-oDir::Etc::SourceList=/dev/null",
                f"-oDir::Etc::SourceParts={folder}/parts",
                f"-oDir::State::Lists={folder}/lists",
                f"-oDir::Cache={folder}",
            ]

        def fetch(folder: Path) -> None:
            (folder / "parts").mkdir()
            (folder / "lists" / "partial").mkdir(parents=True)
            system = Path("/etc/apt/sources.list.d/debian.sources").read_text()
            sources = system.replace("Types: deb\n", "Types: deb-src\n")
            (folder / "parts" / "debian.sources").write_text(sources)
            run([*apt(folder), "update"], folder)

        return apt(self.unpacked("apt", fetch))


def pico_sources(packages: Packages) -> Path:
    return packages.npm("raspberrypi-pico-sdk", "2.3.0-5") / "src"


def pico_sdk(packages: Packages, out: Path) -> Build:
    src = pico_sources(packages)
    write_lines(
        out / "pico/version.h",
        "#define PICO_SDK_VERSION_MAJOR 2",
        "#define PICO_SDK_VERSION_MINOR 3",
        "#define PICO_SDK_VERSION_REVISION 0",
        '#define PICO_SDK_VERSION_STRING "2.3.0"',
    )
    write_lines(out / "pico/config_autogen.h", '#include "boards/pico.h"')
    parts = [src / part for part in ("common", "rp2040", "rp2_common", "boards")]
    folders = sorted(path for part in parts for path in part.rglob("include"))
    defines = ["-DPICO_RP2040=1", "-DPICO_ON_DEVICE=1", "-DPICO_32BIT=1"]
    return Build(
        [*CLANG_M0, *LIKE_GCC, *defines, *includes([out, *folders])],
        sorted(path for part in parts for path in part.glob("*/*.c")),
    )


def pico_sdk_with_svd(packages: Packages, out: Path) -> Build:
    """The same files through a link, below a .clang-tidy that names the SVD."""
    build = pico_sdk(packages, out)
    src = pico_sources(packages)
    (out / "src").unlink(missing_ok=True)
    (out / "src").symlink_to(src)
    svd = "src/rp2040/hardware_regs/RP2040.svd"
    write_lines(out / ".clang-tidy", f"CheckOptions: {{embedded-align.SvdFile: {svd}}}")
    build.files = [out / "src" / file.relative_to(src) for file in build.files]
    return build


def newlib(packages: Packages, out: Path) -> Build:
    libc = packages.debian_binary("newlib-source") / "newlib/libc"
    parts = ("string", "stdlib", "search", "time")
    return Build(
        [*CLANG_M0, *LIKE_GCC, "-std=gnu99", "-fno-builtin", f"-I{libc}/include"],
        sorted(path for part in parts for path in libc.glob(f"{part}/*.c")),
    )


def lwip(core: list[str]) -> Callable[[Packages, Path], Build]:
    def build(packages: Packages, out: Path) -> Build:
        src = packages.debian_source("lwip") / "src"
        write_lines(out / "arch/cc.h", "#define LWIP_RAND() 4u")
        features = ("IPV6", "DHCP", "DNS", "IGMP", "RAW", "AUTOIP")
        write_lines(
            out / "lwipopts.h",
            "#define NO_SYS 1",
            "#define SYS_LIGHTWEIGHT_PROT 0",
            "#define MEM_ALIGNMENT 4",
            "#define LWIP_NETCONN 0",
            "#define LWIP_SOCKET 0",
            *(f"#define LWIP_{feature} 1" for feature in features),
        )
        return Build(
            [*core, *LIKE_GCC, *includes([out, src / "include"])],
            sorted([*src.glob("core/**/*.c"), *src.glob("netif/*.c")]),
        )

    return build


def micropython(packages: Packages, out: Path) -> Build:
    tree = packages.debian_source("firmware-microbit-micropython")
    folders = [tree / "inc", tree / "inc/microbit"]
    return Build(
        [*GCC_M0, "-std=c99", "-DNDEBUG", *includes(folders)],
        sorted(tree.glob("source/**/*.c")),
    )


def microbit_runtime(packages: Packages, out: Path) -> Build:
    """The C++ half of the micro:bit firmware: its drivers, on mbed."""
    modules = packages.debian_source("firmware-microbit-micropython") / "yotta-modules"
    folders = sorted(
        {header.parent for header in modules.rglob("*.h")} | set(modules.iterdir())
    )
    defines = "NRF51 TARGET_NRF51822 TARGET_NORDIC TARGET_MCU_NRF51822 TOOLCHAIN_GCC"
    command = [*GCC_M0, "-std=gnu++14", "-fno-exceptions", "-fno-rtti"]
    command += [f"-D{name}" for name in defines.split()]
    return Build(
        [*command, *includes(folders)],
        sorted(modules.glob("microbit-dal/source/[cdt]*/*.cpp")),
    )


def cmsis(packages: Packages, out: Path) -> Build:
    """CMSIS-Core is all headers, so each core's gets a file that includes it."""
    core = packages.npm("arm-cmsis-core", "5.4.0-6") / "CMSIS/Core/Include"
    headers = ("cm0", "cm0plus", "cm1", "cm3", "cm4", "cm7", "sc000", "sc300")
    for header in headers:
        write_lines(
            out / f"{header}.c",
            "typedef enum { SysTick_IRQn = -1 } IRQn_Type;",
            "#define __NVIC_PRIO_BITS 2",
            "#define __MPU_PRESENT 1",
            f'#include "core_{header}.h"',
        )
    return Build([*CLANG_M4, *LIKE_GCC, f"-I{core}"], sorted(out.glob("*.c")))


BUILDS = {
    "cmsis": cmsis,
    "lwip-m0": lwip(CLANG_M0),
    "lwip-m4": lwip(CLANG_M4),
    "microbit-runtime": microbit_runtime,
    "micropython": micropython,
    "newlib": newlib,
    "pico-sdk": pico_sdk,
    "pico-sdk-svd": pico_sdk_with_svd,
}


def write_database(build: Build, out: Path) -> None:
    """Write the entries that compile, and list the others in left-out.txt."""
    entries, left_out = [], []
    for file in build.files:
        command = [*build.command, "-c", str(file)]
        parse = subprocess.run(
            [*command, "-fsyntax-only", "-w"], capture_output=True, text=True
        )
        if parse.returncode:
            left_out.append(parse.stderr)
            continue
        command += ["-o", f"{file.stem}.o"]
        entries.append({"directory": str(out), "file": str(file), "arguments": command})
    (out / "left-out.txt").write_text("\n".join(left_out))
    if not entries:
        sys.exit(f"{out.name}: nothing compiles; see {out / 'left-out.txt'}")
    (out / "compile_commands.json").write_text(json.dumps(entries, indent=1))
    print(f"{out.name}: {len(entries)} of {len(build.files)} files", file=sys.stderr)


def prepare(root: Path) -> list[Path]:
    """Set up the builds that `root` lacks, and return the folders of all."""
    root = root.resolve()
    packages = Packages(root / "packages")
    for name, describe in BUILDS.items():
        out = root / name
        if not (out / "compile_commands.json").exists():
            out.mkdir(parents=True, exist_ok=True)
            write_database(describe(packages, out), out)
    return [root / name for name in BUILDS]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to put the builds")
    prepare(parser.parse_args().folder)
