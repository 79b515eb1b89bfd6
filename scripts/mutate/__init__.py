"""Mutation testing: `python -m scripts.mutate --help`."""
