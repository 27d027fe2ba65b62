from carom.search.kernels._c cimport *
from carom.search.kernels.bounds cimport Bounds
from carom.search.kernels.fanout cimport Fanout, expand
from carom.search.kernels.frontier cimport Frontier
