"""Driving the app's page."""

import re
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler

from playwright.sync_api import expect

from carom.web import link

expect.set_options(timeout=30_000)
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
KOREAN_PHONE = PHONE | {"locale": "ko-KR"}


class Files(SimpleHTTPRequestHandler):
    """A plain file server, which a test can take away."""

    is_gone = False

    def do_GET(self):
        with suppress(ConnectionError):  # a page that closes drops its downloads
            self.send_error(503) if Files.is_gone else super().do_GET()

    def log_message(self, *words):
        """Nobody reads them."""


def go_offline(page):
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.goto("about:blank")
    page.context.set_offline(True)
    Files.is_gone = True


def settled(page):
    expect(page.locator("#board")).to_have_attribute("aria-busy", "false")
    return page


def tab(page, name):
    page.get_by_role("tab", name=name).click()
    settled(page)


def paste(page, text):
    tab(page, "Open")
    page.fill("#text", text)
    page.get_by_role("button", name="Open it").click()


def tap(page, row, col):
    page.touchscreen.tap(*point(page, row, col))


def touch_drag(page, start, end):
    session, (begin, finish) = (
        page.context.new_cdp_session(page),
        (point(page, *c) for c in (start, end)),
    )
    for kind, share in (("Start", 0), ("Move", 0.5), ("Move", 1), ("End", None)):
        at = share is not None and [a + (b - a) * share for a, b in zip(begin, finish, strict=True)]
        points = [{"x": at[0], "y": at[1]}] if at else []
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


def go(page, name):
    """To a tab, in any language."""
    settled(page).click(f"#tab-{name}")
    return settled(page)


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(f"Arrow{key}" if key in ("Up", "Down", "Left", "Right") else key)


def point(page, row, col):
    script = """([x, y]) => new DOMPoint(x, y)
        .matrixTransform(document.querySelector("#board svg").getScreenCTM()).toJSON()"""
    settled(page).locator("#board").scroll_into_view_if_needed()
    at = page.evaluate(script, [100 * col + 50, 100 * row + 50])
    return at["x"], at["y"]


def drag(page, start, end, steps=4):
    page.mouse.move(*point(page, *start))
    page.mouse.down()
    page.mouse.move(*point(page, *end), steps=steps)
    page.mouse.up()


def in_address(page):
    return link.read(re.search(r"puzzle=([^&]+)", settled(page).evaluate("location.hash"))[1])
