"""The measures, as the corpus's own scorer defines them. These modules are taken from it, so that figures agree."""
