"""A field as selectors: the rule, its one reader, and how a rule is written from a field."""
