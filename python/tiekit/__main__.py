"""``python -m tiekit`` runs the command line."""

from tiekit.cli import main

main()
