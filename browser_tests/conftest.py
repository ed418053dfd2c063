"""A browser, and two places on the loopback address to show it tables.

Most tests use a light page wired to tables in this process. Those that need a real
kernel share one JupyterLab.

Set SCREENSHOTS to a folder to keep a picture of each stage. Set BROWSER_ENGINE=firefox
to use Firefox, which Playwright 1.60 can drive in its ESR 153 and 1.66 cannot.
"""

import functools
import http.server
import os
import shutil
import threading
from pathlib import Path

import pytest
from host import Host
from playwright.sync_api import sync_playwright

from spiderfamily.web import PAGE_FOLDER

FIREFOX = os.environ.get("BROWSER_ENGINE") == "firefox"
DESKTOP = {"width": 1280, "height": 900}
PHONE = {"width": 390, "height": 760}


def pytest_configure(config):
    config.addinivalue_line("markers", "chromium_only(reason): skipped in Firefox")


def pytest_runtest_setup(item):
    if FIREFOX and (mark := item.get_closest_marker("chromium_only")):
        pytest.skip(*mark.args)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        if FIREFOX:
            path = shutil.which("firefox-esr") or shutil.which("firefox")
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=path)
        else:
            yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


class _Files(http.server.SimpleHTTPRequestHandler):
    def translate_path(self, path):
        folder = PAGE_FOLDER if path.startswith("/page/") else Path(__file__).parent
        return str(folder / Path(path).name)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def shared_host(browser):
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), _Files) as server:
        threading.Thread(target=functools.partial(server.serve_forever, 0.05)).start()
        try:
            page = browser.new_page(viewport=DESKTOP, has_touch=not FIREFOX)
            errors = []
            page.on("pageerror", lambda error: errors.append(error))
            host = Host(page, f"http://127.0.0.1:{server.server_port}")
        finally:
            server.shutdown()
    return host, errors


@pytest.fixture
def host(shared_host):
    """An empty page the size of a desktop's window."""
    host, errors = shared_host
    host.page.set_viewport_size(DESKTOP)
    errors.clear()
    yield host
    host.clear()
    assert not errors


@pytest.fixture
def phone(host):
    host.page.set_viewport_size(PHONE)
    return host
