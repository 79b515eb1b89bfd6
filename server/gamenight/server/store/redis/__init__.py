"""The store for several nodes: one Redis stream to a room, alone, under Sentinel or in Cluster."""
