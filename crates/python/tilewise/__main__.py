"""The `tilewise` command: the same code as the program that Cargo builds."""

import signal
import sys

from tilewise import _engine


def main() -> int:
    # Python's handler would only take a note, which nothing reads until the command has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _engine.command(["tilewise", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
