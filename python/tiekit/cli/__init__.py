"""The ``tiekit`` command. Results go to standard output; progress and errors to standard error."""

import gc
import signal
import sys


def main() -> None:
    """Run the command line."""
    # A reader that has seen enough, such as `head`, ends us quietly.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    # A label that the terminal cannot show must not lose the whole result.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    # Loading the libraries makes many objects and no garbage, as does a command's work.
    gc.set_threshold(200_000)
    try:
        # Imported here, so that Ctrl-C is quiet while the commands load too.
        from tiekit.cli.app import run

        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    finally:
        # Spares the search for cycles as the interpreter ends.
        gc.freeze()
