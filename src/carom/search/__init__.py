"""Finding optimal routes: the plain search, the engines in front of the kernels, and limits."""
