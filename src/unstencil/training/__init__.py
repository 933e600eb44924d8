"""Train the models that ship in the package. Needs the `train` extra; see `python -m unstencil.training --help`."""
