"""The files of level editors: Tiled and LDtk."""
