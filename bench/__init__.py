"""The benchmark: `python3 -m bench --help`.

A suite is a module of this package with two names:

- `MEASUREMENTS`, a list of functions that take a `Bench` and yield `Row`s;
- `RIVALS`, the name and a description of each rival program that it can run.
"""
