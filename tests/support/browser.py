"""A real browser for the HTML pages. Tests that need it skip where there is none."""

import shutil
from contextlib import contextmanager

import pytest

PHONE, DESKTOP = 360, 1280
BROWSERS = ("chromium", "chromium-browser", "google-chrome")


@contextmanager
def opened(path, width=DESKTOP):
    """The file as a Playwright page. It must raise no error, open no dialog and ask for nothing outside itself."""
    playwright = pytest.importorskip("playwright.sync_api")
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        pytest.skip("no Chromium on the PATH")
    address, trouble = path.resolve().as_uri(), []
    with playwright.sync_playwright() as driver, driver.chromium.launch(executable_path=program) as browser:
        page = browser.new_page(viewport={"width": width, "height": 800}, offline=True)
        page.on("request", lambda request: request.url == address or trouble.append(request.url))
        page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.goto(address)
        yield page
    assert trouble == []


def fits_a_phone(page):
    """Whether the page needs no sideways scrolling at a phone's width. A wide table may scroll in its own box."""
    page.set_viewport_size({"width": PHONE, "height": 800})
    return page.evaluate("document.documentElement.scrollWidth") <= PHONE
