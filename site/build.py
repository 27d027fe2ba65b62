"""Builds the app into `dist/site/`, as static files that run Carom under Pyodide."""

import hashlib
import importlib.util
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
WORK, SITE = ROOT / "build/site", ROOT / "dist/site"
# These three belong together: Pyodide is that Python, built by that Emscripten.
PYODIDE, PYTHON, EMSCRIPTEN = "0.29.5", "3.13", "4.0.9"
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.js", "pyodide.asm.wasm", "python_stdlib.zip")
PARSERS = ("tree-sitter", "tree-sitter-python", "tree-sitter-javascript")  # for the judge
HOW = f"""One conda environment has all that the site needs:
  micromamba create -n carom-site -c conda-forge emscripten={EMSCRIPTEN} python={PYTHON} nodejs
  micromamba run -n carom-site make site"""
LEFT_OUT = ("cli", "processes", "static", "__pycache__", "*.so", "*.pxd", "*.h", "*.yaml")
POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob:; "
    "base-uri 'none'; form-action 'none'"
)


def run(*command, **how):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **how).stdout


def check_tools():
    tools = {
        "emcc": f"Emscripten {EMSCRIPTEN}",
        f"python{PYTHON}": f"Python {PYTHON}",
        "npm": "npm",
    }
    if missing := [title for name, title in tools.items() if not shutil.which(name)]:
        sys.exit(f"make site cannot find {' or '.join(missing)}. {HOW}")
    if not re.search(rf"\b{EMSCRIPTEN}\b", found := run("emcc", "--version").partition("\n")[0]):
        sys.exit(f"make site needs Emscripten {EMSCRIPTEN}, and found {found}. {HOW}")


def fetch_pyodide():
    if not (packed := WORK / f"pyodide-{PYODIDE}.tgz").exists():
        run("npm", "pack", "--silent", f"pyodide@{PYODIDE}", cwd=WORK)
    shutil.unpack_archive(packed, WORK, filter="data")
    return WORK / "package"


def headers_for(pyodide):
    """Python's own, with a `pyconfig.h` that says of each name what Pyodide's build says."""
    code = "import sysconfig; print(sysconfig.get_path('include'))"
    own = shutil.copytree(
        run(f"python{PYTHON}", "-c", code).strip(), WORK / "include", dirs_exist_ok=True
    )
    script = f"""import {{ loadPyodide }} from {json.dumps((pyodide / "pyodide.mjs").as_uri())};
        (await loadPyodide()).runPython(`import json, sysconfig
print(json.dumps(sysconfig.get_config_vars(), default=str))`)"""
    values = json.loads(run("node", "--input-type=module", "-e", script))
    names = re.findall(r"#\s*(?:define|undef) (\w+)", (own / "pyconfig.h").read_text())
    lines = [f"#define {name} {values[name]}" for name in dict.fromkeys(names) if values.get(name)]
    (own / "pyconfig.h").write_text("\n".join(["#pragma once", *lines, ""]))
    return own


def compile_kernel(name, headers):
    source, kernels = (
        ROOT / f"build/c/src/carom/search/kernels/{name}.c",
        ROOT / "src/carom/search/kernels",
    )
    target = WORK / f"{name}.cpython-{PYTHON.replace('.', '')}-wasm32-emscripten.so"
    inputs = (source, kernels / "_c.h", Path(__file__))
    if not target.exists() or target.stat().st_mtime < max(f.stat().st_mtime for f in inputs):
        flags = ["-O3", "-msimd128", "-msse2", f"-I{headers}", f"-I{kernels}"]
        if name == "fanout":  # Clang's costs for WebAssembly would leave its byte loops scalar
            flags += ["-mllvm", "-force-vector-width=16"]
        compile_extension(name, [source], flags, target)
    return target


def compile_extension(name, sources, flags, target):
    objects = [WORK / f"{target.name}.{number}.o" for number in range(len(sources))]
    for source, made in zip(sources, objects, strict=True):
        run(
            "emcc", "-c", "-DNDEBUG", "-fPIC", "-fwasm-exceptions", "-w", *flags, source, "-o", made
        )
    # A higher level would run wasm-opt, which conda-forge has in too old a version.
    linking = ["-O1", "-sSIDE_MODULE=2", "-sWASM_BIGINT", f"-sEXPORTED_FUNCTIONS=_PyInit_{name}"]
    run("emcc", *linking, *objects, "-o", target)


def compile_parser(name, headers):
    """From the source release that `uv.lock` names. npm has what a grammar's release leaves out."""
    packages = tomllib.loads((ROOT / "uv.lock").read_text())["package"]
    locked = next(package for package in packages if package["name"] == name)
    folder = WORK / f"{name.replace('-', '_')}-{locked['version']}"
    target = WORK / f"{folder.name}.so"
    if target.exists():
        return target
    with urllib.request.urlopen(locked["sdist"]["url"]) as response:
        data = response.read()
    if f"sha256:{hashlib.sha256(data).hexdigest()}" != locked["sdist"]["hash"]:
        sys.exit(f"The source of {name} is not the one that uv.lock names.")
    with tarfile.open(fileobj=BytesIO(data)) as archive:
        archive.extractall(WORK, filter="data")
    flags = ["-Os", "-D_DEFAULT_SOURCE", "-DPY_SSIZE_T_CLEAN", f"-I{headers}"]
    if name == "tree-sitter":
        core = folder / "tree_sitter/core/lib"
        sources = [core / "src/lib.c", *folder.glob("tree_sitter/binding/*.c")]
        flags += [f"-I{core}/include", f"-I{core}/src", f'-DPY_TS_VERSION="{locked["version"]}"']
    else:
        packed = run("npm", "pack", "--silent", f"{name}@{locked['version']}", cwd=folder).strip()
        shutil.unpack_archive(folder / packed, folder, filter="data")
        sources = [*folder.glob("package/src/*.c"), *folder.glob("bindings/python/*/binding.c")]
    compile_extension("_binding", sources, flags, target)
    return target


def stage_judge(python, headers):
    """Move the judge out of the first download, and add its parsers and its harnesses' texts."""
    judge = stage(WORK / "judge", *(name.replace("-", "_") for name in PARSERS))
    for name in PARSERS:
        shutil.copy(compile_parser(name, headers), judge / name.replace("-", "_") / "_binding.so")
    shutil.move(python / "carom/judge", judge / "carom/judge")
    shutil.rmtree(judge / "carom/judge/harness")
    shutil.copytree(
        ROOT / "src/carom/judge/harness",
        judge / "carom/judge/harness",
        ignore=shutil.ignore_patterns("__pycache__", "include", "*.java", "*.cpp", "*.h"),
    )
    return judge


def stage(folder, *packages):
    """Those packages as Python 3.13's bytecode, which spares each visitor the compiling."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for name in packages:
        origin = Path(importlib.util.find_spec(name).origin)
        if origin.name == "__init__.py":
            shutil.copytree(origin.parent, folder / name, ignore=shutil.ignore_patterns(*LEFT_OUT))
        else:
            shutil.copy(origin, folder)
    run(f"python{PYTHON}", "-m", "compileall", "-q", "-b", "-o", "2", "-s", folder, folder)
    for source in folder.rglob("*.py"):
        source.unlink()
    return folder


def pack(folder, name):
    """bzip2 finds what the kernels have in common, which lies beyond the reach of gzip."""
    with tarfile.open(SITE / name, "w:bz2", format=tarfile.USTAR_FORMAT) as archive:
        for path in sorted(folder.iterdir()):
            archive.add(path, path.name)


def main():
    check_tools()
    WORK.mkdir(parents=True, exist_ok=True)
    run(sys.executable, "setup.py", "--quiet", "--name", cwd=ROOT)  # turns the kernels into C
    headers = headers_for(pyodide := fetch_pyodide())
    names = [header.stem for header in sorted(ROOT.glob("src/carom/search/kernels/[!_]*.pxd"))]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        kernels = list(pool.map(compile_kernel, names, [headers] * len(names)))

    shutil.rmtree(SITE, ignore_errors=True)
    shutil.copytree(ROOT / "src/carom/web/static", SITE)
    for name in ("transport.js", "worker.js"):
        shutil.copy(HERE / name, SITE)
    (SITE / "pyodide").mkdir()
    for name in (*PYODIDE_FILES, "pyodide.js", "pyodide-lock.json"):
        shutil.copy(pyodide / name, SITE / "pyodide")
    python = stage(WORK / "python", "carom", "cachetools", "json5", "lazy_loader", "polib")
    for name, kernel in zip(names, kernels, strict=True):
        (python / f"carom/search/kernels/{name}.pyc").unlink()
        shutil.copy(kernel, python / "carom/search/kernels")
    pack(stage_judge(python, headers), "judge.tar.bz2")
    pack(python, "carom.tar.bz2")
    pack(stage(WORK / "detector", "chardet"), "chardet.tar.bz2")

    counted = [SITE / "carom.tar.bz2", *(SITE / "pyodide" / name for name in PYODIDE_FILES[2:])]
    (SITE / "sizes.js").write_text(
        f"export const FIRST_BYTES = {sum(f.stat().st_size for f in counted)};\n"
    )
    page, policy = (
        SITE / "index.html",
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">',
    )
    page.write_text(page.read_text("utf-8").replace("<title>", f"{policy}\n  <title>", 1), "utf-8")
    files = sorted(path for path in SITE.rglob("*") if path.is_file())
    version = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:16]
    listed = json.dumps([path.relative_to(SITE).as_posix() for path in files])
    offline = (HERE / "offline.js").read_text().replace("{version}", version)
    (SITE / "offline.js").write_text(offline.replace('["{files}"]', listed))
    print(f"The site is in {SITE}")


if __name__ == "__main__":
    main()
