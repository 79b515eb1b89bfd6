"""Kenneth's decks: the built-in ones, and reading, checking and writing a group's own."""
