"""Running a class: checking and tracing students' code, exercises and tournaments."""

import lazy_loader

# Loaded on first use: every entrant's process imports this package, and must start quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
