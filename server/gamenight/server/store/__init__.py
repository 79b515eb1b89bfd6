"""Where logs are kept. A store holds bytes and knows nothing of games."""
