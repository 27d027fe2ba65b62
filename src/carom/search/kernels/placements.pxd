from carom.search.kernels._c cimport *
from carom.search.kernels.sets cimport Slides
