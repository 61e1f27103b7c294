"""The kfold-lab command."""

import signal
import sys
from pathlib import Path

from . import _engine


def main() -> int:
    # Python's own handler would only take note of Ctrl-C until the command had finished.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _engine.command_line(["kfold-lab", *sys.argv[1:]], Path(__file__).with_name("site"))


if __name__ == "__main__":
    sys.exit(main())
