"""What the record finder learns from, and how."""
