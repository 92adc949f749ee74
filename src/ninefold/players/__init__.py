"""The computer, outside programs, and taking turns."""
