from carom.search.kernels._c cimport *
from carom.search.kernels.bits cimport pack_free
