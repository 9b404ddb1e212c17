"""Log lines that are safe to paste into a bug report."""

import logging
import re

from proscenium.serving.outages import is_outage

# Every link's secret is a path segment of at least 22 such characters.
SECRET = re.compile(r"(?:(?<=/)|(?<=%2F))[A-Za-z0-9_-]{20,}(?![\w-]|\.py)")
# PostgreSQL quotes the row that it refused, which may hold an invite or a Director's secret.
# Its text may have several lines, so all is left out as far as the traceback's next error.
ROW = re.compile(
    r"^(DETAIL|CONTEXT): .*?(?=\n\n(?:The above exception|During handling of)|\Z)",
    re.MULTILINE | re.DOTALL,
)


class DiscreetFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s [%(process)d] %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if is_outage(error):
            # Log one line, since a traceback for every phone's retries would bury the cause.
            brief = {"msg": f"{record.getMessage()}: {error}", "args": (), "exc_info": None}
            record = logging.makeLogRecord(vars(record) | brief | {"exc_text": None})
            text = " ".join(super().format(record).split())
        else:
            text = ROW.sub(r"\1: <left out>", super().format(record))
        return SECRET.sub("<secret>", text)
