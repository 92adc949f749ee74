"""The notebook widgets: the only code that imports ipywidgets, anywidget or pythreejs."""
