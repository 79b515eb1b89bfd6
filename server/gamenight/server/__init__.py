"""The server. Imports point one way: web, runtime, store and games, core."""
