"""Play tic-tac-toe in a notebook, step through the computer's search, and see its opinions."""

import lazy_loader

__version__ = "0.1.0"

# The names are in __init__.pyi. Loading them late keeps Numba and the widgets out of the import.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
