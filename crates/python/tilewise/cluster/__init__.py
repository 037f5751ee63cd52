"""Solving on many machines, through dask.distributed: `pip install "tilewise[dask]"`.

`solve_file` shares out a file of boards, and resumes if it is run again. `solve` shares out the
search of one hard slide board. Both take a `scheduler`: an address, or a `Client` of your own. By
default they start a cluster on this machine that only this machine can reach. Its workers are new
processes, so a script needs the usual `if __name__ == "__main__":` guard.
"""

from tilewise.cluster._batch import Summary, solve_file
from tilewise.cluster._split import solve

__all__ = ["Summary", "solve", "solve_file"]
