"""Tournaments: entrants in their own processes, the referee, and the results."""
