"""The compiled search, which plays for strength."""
