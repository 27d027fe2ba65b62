"""The formats of Ricochet Robots programs. `formats/table.py` lists them."""
