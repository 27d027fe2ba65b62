from carom.search.kernels._c cimport *
