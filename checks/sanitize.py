"""Runs the kernels' tests under AddressSanitizer and UndefinedBehaviorSanitizer, with GCC.

A copy of the source is built twice: as usual, and with the intrinsics' portable forms.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FLAGS = "-fsanitize=address,undefined -fno-sanitize-recover=all -fno-wrapv -fno-omit-frame-pointer"
TESTS = ["-m", "kernel or sanitized", "-p", "no:cacheprovider", "--capture=sys"]

runtime = subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True).strip()
for variant in ("", "-DCAROM_PORTABLE"):
    with tempfile.TemporaryDirectory() as folder:
        leavings = shutil.ignore_patterns("*.so", "__pycache__", "*.egg-info")
        shutil.copytree(ROOT / "src", Path(folder, "src"), ignore=leavings)
        for file in ("setup.py", "pyproject.toml", "README.md", "LICENSE"):
            shutil.copy(ROOT / file, folder)
        building = {"CC": "gcc", "CAROM_REQUIRE_COMPILED": "1", "LDFLAGS": FLAGS}
        building["CAROM_CFLAGS"] = f"{FLAGS} -O1 -g {variant}"
        build = [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"]
        subprocess.run(build, check=True, cwd=folder, env=os.environ | building)
        kernels = [path.read_bytes() for path in Path(folder, "src").rglob("*.so")]
        assert kernels and all(b"__asan_" in code and b"__ubsan_" in code for code in kernels)
        running = {
            "PYTHONPATH": str(Path(folder, "src")),
            "PYTHONMALLOC": "malloc",  # so that the sanitizer sees the ends of every buffer
            "LD_PRELOAD": runtime,
            "ASAN_OPTIONS": "detect_leaks=0:allocator_may_return_null=1",
            "CAROM_SANITIZED": folder,
            "CAROM_SWEEP": "1",
        }
        test = [sys.executable, "-m", "pytest", "-q", "-n", "auto", *TESTS]
        subprocess.run(test, check=True, cwd=ROOT, env=os.environ | running)
