"""A recorded search as people see it: sentences, pseudocode, pictures and the explorer's data."""
