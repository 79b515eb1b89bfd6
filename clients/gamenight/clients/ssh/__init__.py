"""The SSH door, through which a guest with nothing installed gets the terminal client.

The door (`door`, `stay`) speaks SSH and runs no game. For each guest it starts one `child`
process, since Textual takes over a process's standard streams. That process (`guest`) is handed a
`Ticket` and nothing else, and from it builds a device that has no files and only one server.
"""
