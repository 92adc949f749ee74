"""Checking a student's search against the truth, and working out what went wrong."""
