"""Runs the kernels' tests under GCC's sanitizers. Name some of the builds to run only those.

`memory` and `portable` check addresses and undefined behaviour, the second with the intrinsics'
portable forms. `threads` looks for data races. It has those forms too, since ThreadSanitizer is
not ready when the loader picks among a function's vector widths.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MEMORY = "-fsanitize=address,undefined -fno-sanitize-recover=all -fno-wrapv -fno-omit-frame-pointer"
# Each build has its flags, its runtime, the signs of its checks in the code, and its tests.
BUILDS = {
    "memory": (MEMORY, "libasan.so", (b"__asan_", b"__ubsan_"), "kernel or sanitized"),
    "portable": (
        f"{MEMORY} -DCAROM_PORTABLE",
        "libasan.so",
        (b"__asan_", b"__ubsan_"),
        "kernel or sanitized",
    ),
    "threads": ("-fsanitize=thread -DCAROM_PORTABLE", "libtsan.so", (b"__tsan_",), "threads"),
}

for name in sys.argv[1:] or BUILDS:
    flags, library, signs, tests = BUILDS[name]
    runtime = subprocess.check_output(["gcc", f"-print-file-name={library}"], text=True).strip()
    with tempfile.TemporaryDirectory() as folder:
        leavings = shutil.ignore_patterns("*.so", "__pycache__", "*.egg-info")
        shutil.copytree(ROOT / "src", Path(folder, "src"), ignore=leavings)
        for file in ("setup.py", "pyproject.toml", "README.md", "LICENSE"):
            shutil.copy(ROOT / file, folder)
        building = {"CC": "gcc", "CAROM_REQUIRE_COMPILED": "1", "LDFLAGS": flags}
        building["CAROM_CFLAGS"] = f"{flags} -O1 -g"
        build = [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"]
        subprocess.run(build, check=True, cwd=folder, env=os.environ | building)
        kernels = [path.read_bytes() for path in Path(folder, "src").rglob("*.so")]
        assert kernels and all(sign in code for sign in signs for code in kernels)
        running = {
            "PYTHONPATH": str(Path(folder, "src")),
            "PYTHONMALLOC": "malloc",  # so that the sanitizer sees the ends of every buffer
            "LD_PRELOAD": runtime,
            "ASAN_OPTIONS": "detect_leaks=0:allocator_may_return_null=1",
            "TSAN_OPTIONS": "halt_on_error=1:allocator_may_return_null=1",
            "CAROM_SANITIZED": folder,
            "CAROM_SWEEP": "" if name == "threads" else "1",
        }
        test = [sys.executable, "-m", "pytest", "-q", "-n", "auto", "-m", tests]
        test += ["-p", "no:cacheprovider", "--capture=sys"]
        subprocess.run(test, check=True, cwd=ROOT, env=os.environ | running)
