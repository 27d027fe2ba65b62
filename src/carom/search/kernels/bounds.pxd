from carom.search.kernels._c cimport *
from carom.search.kernels.lines cimport Lines
from carom.search.kernels.planes cimport lower, lower_column, lower_each, mirror, spread
