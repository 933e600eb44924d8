"""Every list of natural-language words: a module for each topic, and in it an entry for each language."""
