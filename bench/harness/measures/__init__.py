"""One function to a measure. Each starts its own servers, so each can be run alone."""
