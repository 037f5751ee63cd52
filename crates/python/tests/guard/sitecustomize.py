"""Loaded by each process of a test cluster: notes every address that it uses, and allows only
loopback."""

import os
import sys


def watch(event, args):
    if event in ("socket.bind", "socket.connect", "socket.sendto") and isinstance(args[1], tuple):
        log = os.open(os.environ["ADDRESS_LOG"], os.O_WRONLY | os.O_APPEND | os.O_CREAT)
        os.write(log, f"{args[1][0]!r}\n".encode())
        os.close(log)
        if args[1][0] not in ("127.0.0.1", "::1"):
            raise PermissionError(f"{args[1][0]!r} is not loopback")


sys.addaudithook(watch)
