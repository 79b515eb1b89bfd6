"""A room as a pure decider: commands in, events out, state as a fold, views by one projection."""
