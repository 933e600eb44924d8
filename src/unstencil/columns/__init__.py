"""From values to a table's columns: captions, splitting, merging, meaning, rules, and the table itself."""
