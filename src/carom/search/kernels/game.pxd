from carom.search.kernels._c cimport *
from carom.search.kernels.fanout cimport Fanout, expand
from carom.search.kernels.frontier cimport Frontier
from carom.search.kernels.heuristics cimport Heuristic
from carom.search.kernels.motion cimport Sliding
from carom.search.kernels.packing cimport Packing
