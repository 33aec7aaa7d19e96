"""Opening a report in Chromium, and watching for anything it should not do."""

import contextlib
import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright


@contextlib.contextmanager
def chromium():
    program = shutil.which("chromium")
    if program is None:
        reason = "Chromium is not installed; on Debian, run apt-get install chromium"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


@contextlib.contextmanager
def opened(browser, path):
    """Yield the page; then check that it logged nothing and asked for nothing."""
    page = browser.new_page(viewport={"width": 1280, "height": 900}, offline=True)
    events = []
    page.on("console", lambda message: events.append(message.text))
    page.on("pageerror", lambda error: events.append(error.stack))
    page.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: events.append(request.url))
    page.goto(path.as_uri())
    yield page
    page.close()
    assert events == [path.as_uri()]


def settle(page):
    expect(page.locator("#layers")).to_have_attribute("aria-busy", "false", timeout=60_000)


def place_of(page, node):
    """Return where a node is drawn, in the window's pixels."""
    page.locator("#stage").scroll_into_view_if_needed()
    settle(page)
    stage = page.locator("#stage").bounding_box()
    x, y = page.evaluate("v => [explorer.view.painter.x[v], explorer.view.painter.y[v]]", node)
    return stage["x"] + x, stage["y"] + y


def column(page, section, at):
    return page.locator(f"{section} tbody td:nth-child({at + 1})").all_text_contents()
