"""Serving a folder, and what `python tools/platforms.py pyodide` leaves to put in it."""

import contextlib
import functools
import http.server
import os
import threading
from pathlib import Path

import spiderfamily as sf

KITS = Path(
    os.environ.get("SPIDERFAMILY_KITS", Path(__file__).parents[1] / "build/platforms")
)
PYODIDE = KITS / "node_modules/pyodide"
WHEEL = next(KITS.glob(f"spiderfamily-{sf.__version__}-*wasm32.whl"), None)


class _Files(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextlib.contextmanager
def served(folder):
    handler = functools.partial(_Files, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
