from carom.search.kernels._c cimport *
from carom.search.kernels.frontier cimport Frontier
from carom.search.kernels.motion cimport Sliding
from carom.search.kernels.packing cimport Packing
from carom.search.kernels.shard cimport Shard
