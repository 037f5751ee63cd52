"""Runs one command, and writes its status, wall time and peak memory to a file.

    launch.py FIGURES COMMAND...

A child's peak memory starts at that of the process that made it. This process is small, however
much data the benchmark itself holds, so it puts a floor of only a few megabytes under the figure.
"""

import os
import sys
import time


def main() -> None:
    figures, *command = sys.argv[1:]
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
    seconds = time.perf_counter() - start
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    with open(figures, "w", encoding="ascii") as file:  # noqa: PTH123 (pathlib costs memory)
        print(os.waitstatus_to_exitcode(status), seconds, peak_bytes, file=file)


if __name__ == "__main__":
    main()
