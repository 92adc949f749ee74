"""How long `import ninefold` takes in a new process, beside NumPy and ipywidgets.

python benchmarks/import_time.py
"""

import statistics
import subprocess
import sys

TARGET_SECONDS = 0.2
ROUNDS = 9
STATEMENTS = (
    "import ninefold",
    "import ninefold; ninefold.Computer(1)(ninefold.parse('e5'))",
    "import numpy",
    "import ipywidgets",
)


def seconds_for(statement):
    script = f"import time; t = time.perf_counter(); {statement}; print(time.perf_counter() - t)"
    return float(subprocess.check_output([sys.executable, "-c", script]))


def main():
    # Taking turns spreads any other load on the machine evenly.
    rounds = [[seconds_for(statement) for statement in STATEMENTS] for _ in range(ROUNDS)]
    medians = dict(zip(STATEMENTS, map(statistics.median, zip(*rounds, strict=True)), strict=True))
    for statement, seconds in medians.items():
        ratio = seconds / medians["import numpy"]
        print(f"{seconds * 1000:7.1f} ms  {ratio:5.2f}× NumPy  {statement}")
    return medians["import ninefold"] >= TARGET_SECONDS


if __name__ == "__main__":
    sys.exit(main())
