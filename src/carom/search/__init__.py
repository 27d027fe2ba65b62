"""Finding shortest routes: choosing a kernel, keeping to limits, and the reference search."""
