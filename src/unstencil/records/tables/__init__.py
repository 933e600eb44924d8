"""Real tables: each cell is one cell, under its own header, so there is nothing to align."""
