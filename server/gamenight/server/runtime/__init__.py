"""Rooms brought to life: the store, the clock and the viewers around the pure core."""
