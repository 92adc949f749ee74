"""Running a class: checking and tracing students' code, exercises and tournaments."""
