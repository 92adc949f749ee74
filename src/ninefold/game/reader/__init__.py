"""From text to a game: our own records, what people paste, and other programs' notations."""
