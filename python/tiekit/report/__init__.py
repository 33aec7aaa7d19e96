"""One web page about a network, which works offline and can be sent to a colleague."""

from tiekit.report.page import Report, build

__all__ = ["Report", "build"]
