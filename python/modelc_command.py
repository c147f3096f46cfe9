"""The `modelc` command of the wheel. It lies outside the package, so that it starts without importing that."""

import os
import signal
import sys


def main() -> None:
    # Python ignores these, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    os.execv(os.path.join(os.path.dirname(__file__), "modelc", "native", "modelc"), ["modelc", *sys.argv[1:]])
