"""The playable table for web pages: behind a server of yours, or with none."""

from ._files import PAGE_FOLDER
from ._session import TableSession
from ._site import write_site

__all__ = ["PAGE_FOLDER", "TableSession", "write_site"]
