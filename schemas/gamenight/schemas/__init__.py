"""Everything that crosses the wire, as msgspec structs. Server and clients share nothing else."""
