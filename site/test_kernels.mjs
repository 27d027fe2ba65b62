// Runs the kernels' property tests on the site's own build, where a size has 32 bits.
// Argument: the folder of packages that has pytest.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "../build/site/package/pyodide.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const pyodide = await loadPyodide();
pyodide.unpackArchive(new Uint8Array(readFileSync(`${root}dist/site/carom.tar.bz2`)), "bztar");
pyodide.mountNodeFS("/project", root);
pyodide.mountNodeFS("/packages", process.argv[2]);
process.exitCode = pyodide.runPython(`
import ctypes, sys
import carom
from carom.search import kernels

assert kernels.compiled() and ctypes.sizeof(ctypes.c_ssize_t) == 4
carom.__path__.append("/project/src/carom")  # for the command, which the site leaves out
sys.path += ["/project/tests", "/packages"]
sys.dont_write_bytecode = True
import os, pytest

os.environ.update(PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", CAROM_SWEEP="1")
names = "bounds several_robots one_robot all_routes census rule_sets".split()
plugins = "-p plain_fixtures -p no:cacheprovider -p no:faulthandler --noconftest".split()
files = [f"/project/tests/test_{name}.py" for name in names]
int(pytest.main(["-q", "--tb=short", "--capture=sys", "-m", "kernel", *plugins, *files]))
`);
