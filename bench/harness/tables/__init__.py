"""One room of players for each server, speaking its protocol."""
