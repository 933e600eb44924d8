"""The text of a real table's cells, and the header of each of its columns."""
