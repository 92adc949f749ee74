"""The taught algorithms and their recording. Start reading at `algorithms.py`."""
