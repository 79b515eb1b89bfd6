"""HTTP and websockets: the edge where bytes become messages, and where the limits are kept."""
