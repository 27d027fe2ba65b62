from carom.search.kernels._c cimport *
from carom.search.kernels.world cimport World
