"""Networks from raw records: mail, text, names, places and FOAF; beliefs, topics and experts."""

from tiekit.extract.log import MessageLog
from tiekit.extract.mailboxes import read_mailbox

__all__ = ["MessageLog", "read_mailbox"]
