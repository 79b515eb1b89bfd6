"""The line-by-line client, for screen readers and pipes: whole sentences out, short commands in."""
