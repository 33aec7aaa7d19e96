"""The ``tiekit`` command. Results go to standard output; progress and errors to standard error."""

import signal
import sys


def main() -> None:
    """Run the command line."""
    # A reader that has seen enough, such as `head`, ends us quietly.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    # A label that the terminal cannot show must not lose the whole result.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        # Imported here, so that Ctrl-C is quiet while the commands load too.
        from tiekit.cli.app import run

        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
