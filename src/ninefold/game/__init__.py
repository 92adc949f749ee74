"""Games with no user interface: history, records and their reader."""
