"""Hold `layout`'s smallest order to every order, as Clang compiles it."""

import itertools
import json
import random
import re
import subprocess

FLAGS = ["--target=thumbv6m-none-eabi"]
PLAIN = ["char {}", "short {}", "int {}", "double {}", "char {}[3]", "short {}[3]"]
BITS = ["unsigned {} : 5", "unsigned {} : 20", "unsigned char {} : 3"]
# Sorting these by alignment or by width seldom gives the smallest order.
AWKWARD = [f"unsigned {{}} : {width}" for width in (7, 11, 14, 18, 21, 25)] + [
    "unsigned short {} : 9",
    "char {}",
    "char {}[3]",
    "short {}",
    "_Alignas(4) char {}",
]


def define(name, members):
    return f"struct {name} {{ {'; '.join(members)}; }};\n"


def compiled_sizes(orders):
    source = "".join(
        define(f"s{i}", order) + f"int v{i} = sizeof(struct s{i});\n"
        for i, order in enumerate(orders)
    )
    command = ["clang", *FLAGS, "-xc", "-S", "-emit-llvm", "-o-", "-"]
    code = subprocess.check_output(command, input=source, text=True)
    return dict(zip(orders, map(int, re.findall(r"global i32 (\d+)", code))))


def main():
    rng = random.Random(1)
    structs = [
        {f"m{i}": rng.choice(kinds).format(f"m{i}") for i in range(5)}
        for kinds in [PLAIN] * 15 + [PLAIN + BITS] * 15 + [AWKWARD] * 60
    ]
    with open("random.c", "w") as file:
        file.writelines(define(f"s{i}", s.values()) for i, s in enumerate(structs))
    command = ["embedded-align", "layout", "--format=json", "random.c", "--", *FLAGS]
    layouts = json.loads(subprocess.check_output(command))["structs"]
    sizes = compiled_sizes(
        [order for s in structs for order in itertools.permutations(s.values())]
    )
    assert len(layouts) == len(structs)
    for members, layout in zip(structs, layouts):
        offered = layout["smaller"] or {"order": members, "size": layout["size"]}
        order = tuple(members[name] for name in offered["order"])
        assert sizes[order] == offered["size"], order
        least = min(map(sizes.get, itertools.permutations(members.values())))
        assert offered["size"] == least, (order, least)
        assert not layout["untried_orders"]


main()
