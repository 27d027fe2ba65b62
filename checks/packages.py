"""Installs Carom outside the checkout in each way that a user might, and tries it there.

Arguments: the path of uv, then any more Pythons with which to build and try a wheel.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
UV = os.path.abspath(shutil.which(sys.argv[1]))


def run(*command, **settings):
    subprocess.run(command, check=True, cwd=folder, env=os.environ | settings)


def install_and_try(title, source, python=sys.executable, kernels="compiled", more=(), **settings):
    print(f"{title}: ", end="", flush=True)
    run(UV, "venv", "--quiet", "--clear", "--python", python, "env")
    own = folder / "env/bin/python"
    run(UV, "pip", "install", "--quiet", "--no-cache", "--python", own, source, *more, **settings)
    run(own, ROOT / "checks/installed.py", kernels)


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    run("git", "clone", "--quiet", ROOT, "clone")
    run(UV, "build", "--quiet", "--sdist", "--python", sys.executable, "-o", ".", "clone")
    (archive,) = folder.glob("*.tar.gz")
    for number, python in enumerate([sys.executable, *sys.argv[2:]]):
        run(UV, "build", "--quiet", "--wheel", "--python", python, "-o", str(number), archive)
        install_and_try("A wheel from the source archive", *folder.glob(f"{number}/*.whl"), python)
    (wheel,) = folder.glob("0/*.whl")
    lowest = ["--resolution=lowest-direct", "-r", "clone/pyproject.toml", "--extra=cluster"]
    install_and_try("The lowest version of each dependency", wheel, more=lowest)
    install_and_try("A git URL", f"git+{ROOT.as_uri()}")
    no_compiler = {"CC": str(folder / "no-compiler"), "CAROM_REQUIRE_COMPILED": ""}
    install_and_try(
        "The source archive, with no compiler", archive, kernels="uncompiled", **no_compiler
    )
