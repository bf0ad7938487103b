"""The recipe that rebuilds Elocute's default pack."""
