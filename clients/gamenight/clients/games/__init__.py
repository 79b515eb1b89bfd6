"""What both terminal clients work out about a game, where there is any such thing."""
