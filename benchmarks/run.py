"""Carom's benchmark. Prints Markdown tables; docs/benchmark.md gives the method."""

import argparse
import importlib
import platform

import carom
from carom.search import kernels

PARTS = (
    "contest",
    "walking",
    "scale",
    "game",
    "atomix",
    "census",
    "changing",
    "limits",
    "judging",
    "designing",
    "batches",
    "reading",
    "static_site",
    "release",
)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--seed", type=int, default=1, help="for the random boards")
    parser.add_argument(
        "--peer",
        action="append",
        default=[],
        metavar="NAME=PATH",
        help="a driver of another solver, to time on the same positions",
    )
    parser.add_argument("--atomix", metavar="PATH", help="the Atomix levels, as JSON Lines")
    parser.add_argument("--open-seconds", type=float, default=10, help="for each open Atomix level")
    parser.add_argument("--release", metavar="PYTHON", help="with an earlier Carom, to race")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part named {unknown.pop()}")
    mode = "compiled" if kernels.compiled() else "UNCOMPILED"
    print(f"Carom {carom.__version__}, {mode}, Python {platform.python_version()}")
    for part in options.parts or PARTS:
        importlib.import_module(part).run(options)


if __name__ == "__main__":
    main()
