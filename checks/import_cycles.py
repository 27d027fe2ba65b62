"""Fails if Carom's modules import each other in a circle. Imports in functions count too."""

import sys
from graphlib import CycleError, TopologicalSorter

import grimp

graph = grimp.build_graph("carom", cache_dir=None)
imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
try:
    TopologicalSorter(imports).prepare()
except CycleError as error:
    sys.exit("These modules import each other: " + " -> ".join(reversed(error.args[1])))
