"""Running games: from a socket's frame to the referee, the store, and everyone who watches."""
