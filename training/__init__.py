"""Self-play training of the network that the Ultimate engine evaluates with."""
