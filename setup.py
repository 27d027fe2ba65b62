"""Compile the kernels, or leave them all as Python where that cannot be done."""

import ast
import os
import sys
from importlib import import_module
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

KERNELS = Path("src/carom/search/kernels")
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
}


class BuildAllOrNone(build_ext):
    """Kernels share C types, so a compiled one cannot work with an uncompiled one."""

    def run(self):
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError) as error:
            if os.environ.get("CAROM_REQUIRE_COMPILED"):
                raise
            for built in self.get_outputs():
                Path(built).unlink(missing_ok=True)
            self.extensions = []
            print(f"carom: the kernels will run uncompiled: {error}", file=sys.stderr)

    def build_extensions(self):
        if self.compiler.compiler_type != "msvc":
            for extension in self.extensions:
                # The hot loops are written for the vectoriser, which -O2 mostly leaves off.
                extension.extra_compile_args = [
                    "-O3",
                    "-g0",
                    *os.environ.get("CAROM_CFLAGS", "").split(),
                ]
        self.parallel = os.cpu_count()
        super().build_extensions()


def write_layout(target):
    """The numbers and functions of layout.py, as Cython that every kernel includes."""
    sys.path.insert(0, "src")
    names = vars(import_module("carom.search.kernels.layout"))
    lines = ["cdef enum:"]
    lines += [f"    {name} = {n}" for name, n in names.items() if type(n) is int and n < 2**31]
    for function in ast.parse((KERNELS / "layout.py").read_text("utf-8")).body:
        if isinstance(function, ast.FunctionDef):
            arguments = ", ".join(f"{a.annotation.id} {a.arg}" for a in function.args.args)
            head = f"cdef inline {function.returns.id} {function.name}({arguments}) noexcept nogil:"
            lines += [head, ast.unparse(function).partition("\n")[2]]
    text = "\n".join(lines) + "\n"
    if not target.exists() or target.read_text("utf-8") != text:  # or all would compile again
        target.parent.mkdir(exist_ok=True)
        target.write_text(text, "utf-8")


write_layout(Path("build/layout.pxi"))
# A kernel is a Python file with a .pxd beside it.
kernels = [
    Extension(
        f"carom.search.kernels.{header.stem}",
        [header.with_suffix(".py").as_posix()],
        include_dirs=[KERNELS.as_posix()],
        depends=[(KERNELS / "_c.h").as_posix()],
    )
    for header in sorted(KERNELS.glob("[!_]*.pxd"))
]
setup(
    ext_modules=cythonize(
        kernels, build_dir="build/c", include_path=["src", "build"], compiler_directives=DIRECTIVES
    ),
    cmdclass={"build_ext": BuildAllOrNone},
)
