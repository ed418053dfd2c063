"""Where the table's script and style sheet are."""

from pathlib import Path

#: Holds ``table.bundle.js`` and ``table.css``, for a server to serve as they are.
PAGE_FOLDER = Path(__file__).with_name("page")
