import shutil
from pathlib import Path

import pytest


def expect(locator):
    from playwright.sync_api import expect

    return expect(locator)


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(chromium):
    """Open a file or a review. It must load nothing else, show no dialogue and cause no error."""
    pages, faults = [], []

    def visit(path, **settings):
        address = path if str(path).startswith("http:") else Path(path).resolve().as_uri()
        page = chromium.new_page(**settings)
        pages.append(page)
        page.on(
            "request", lambda request: request.url.startswith(address) or faults.append(request.url)
        )
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda note: "Failed to load" in note.text or faults.append(note.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(address)
        return page

    yield visit
    for page in pages:
        page.close()
    assert not faults
