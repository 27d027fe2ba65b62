"""One scene, drawn to the terminal, SVG or pixels."""
