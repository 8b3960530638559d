"""vast_svd.py KIND: prints a small SVD file that is far past one of the limits."""

import sys


def element(tag, name, body="", dim=None, base=""):
    array = f"<dim>{dim}</dim><dimIncrement>4</dimIncrement>" if dim else ""
    return (
        f"<{tag} derivedFrom='{base}'><name>{name}</name>{array}"
        f"<addressOffset>0</addressOffset>{body}</{tag}>"
    )


def arrays():
    inner = element("register", "R%s", dim=65536)
    return element("cluster", "C%s", inner, dim=65536)


def doubling():
    """Each cluster holds the one before it twice, which makes 2^30 registers."""
    text = element("cluster", "C0", element("register", "R"))
    for level in range(30):
        halves = (element("cluster", name, base=f"C{level}") for name in "AB")
        text += element("cluster", f"C{level + 1}", "".join(halves))
    return text


def nesting():
    opening = element("cluster", "C").removesuffix("</cluster>")
    return opening * 100_000 + "</cluster>" * 100_000


KINDS = {
    "dim": lambda: element("register", "R%s", dim=2**62),
    "arrays": arrays,
    "doubling": doubling,
    "nesting": nesting,
    "name": lambda: element("register", "R" * 100_000 + "%s", dim=65536),
    "labels": lambda: element(
        "register", "R%s", f"<dimIndex>{'L' * 100_000}</dimIndex>", dim=65536
    ),
}
print(
    "<device><peripherals><peripheral><name>P</name><baseAddress>0</baseAddress>"
    f"<registers>{KINDS[sys.argv[1]]()}</registers></peripheral></peripherals></device>"
)
