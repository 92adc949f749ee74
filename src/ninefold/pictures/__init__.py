"""Static pictures, drawn from plain data."""
