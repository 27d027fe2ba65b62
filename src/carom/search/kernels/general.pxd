from carom.search.kernels._c cimport *
from carom.search.kernels.heuristics cimport Heuristic
from carom.search.kernels.frontier cimport Frontier
from carom.search.kernels.motion cimport Motion
from carom.search.kernels.positions cimport Positions
