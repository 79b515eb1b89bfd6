"""The clients. They hold no rules: they draw the view and the actions that the server sends."""
