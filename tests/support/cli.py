"""Running the command line as a user does."""

import subprocess
import sys


def tiekit(*arguments, ok=True, **options):
    """Return standard output; with ok=False, the one line of standard error."""
    command = [sys.executable, "-m", "tiekit", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **options)
    assert (done.returncode == 0) == ok, done.stderr
    assert len(done.stderr.splitlines()) == (0 if ok else 1), done.stderr
    return done.stdout if ok else done.stderr
