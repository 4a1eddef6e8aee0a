"""The `mlirs` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Run the command line of this process, and give its exit status."""
    # Python's own handler would wait for the command to end.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    program = "mlirs" if sys.argv[0].endswith(".py") else sys.argv[0]
    return _native.run_command([program, *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
