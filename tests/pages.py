"""Driving the app's page."""

import re
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

import pytest
from playwright.sync_api import expect

from carom.web import link

expect.set_options(timeout=30_000)
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
KOREAN_PHONE = PHONE | {"locale": "ko-KR"}
SCREENS = {
    "upright": PHONE | {"viewport": {"width": 320, "height": 568}},
    "sideways": PHONE | {"viewport": {"width": 568, "height": 320}},
    "laptop": {"viewport": {"width": 1280, "height": 640}, "has_touch": True},
}
on_each_screen = pytest.mark.parametrize("screen", SCREENS.values(), ids=SCREENS)


class Files(SimpleHTTPRequestHandler):
    """A plain file server, which a test can take away."""

    is_gone = False
    missing = None  # the end of a name that cannot be downloaded

    @classmethod
    def restore(cls):
        cls.is_gone, cls.missing = False, None

    def do_GET(self):
        with suppress(ConnectionError):  # a page that closes drops its downloads
            if Files.is_gone or (Files.missing and self.path.endswith(Files.missing)):
                self.send_error(503)
            elif self.path.endswith(".html"):  # as Cloudflare Pages does
                self.send_response(308)
                self.send_header("Location", self.path.removesuffix(".html").removesuffix("index"))
                self.end_headers()
            else:
                super().do_GET()

    def translate_path(self, path):
        found = super().translate_path(path)
        return f"{found}.html" if Path(f"{found}.html").exists() else found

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
    """After many changes in a row, the app writes the address up to 0.6 s late."""
    address = settled(page).evaluate("""async () => {
        const { state } = await import("./session.js");
        for (let tries = 0; tries < 20 && !location.hash.includes(state.link); tries++)
            await new Promise((resolve) => setTimeout(resolve, 100));
        return location.hash;
    }""")
    return link.read(re.search(r"puzzle=([^&]+)", address)[1])


def pasted(page, text):
    go(page, "open").fill("#text", text)
    pause(page).click("#paste button.primary")
    expect(page.locator("#play")).to_be_visible()
    return settled(page)


def pause(page):
    """Long enough that the next tap is no second half of a double tap."""
    settled(page).wait_for_timeout(420)
    return page


def is_on_screen(page, selector):
    """Whole, and with nothing over it. It is found in the same step, as it may be redrawn."""
    script = """selector => {
        const element = document.querySelector(selector);
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const at = (y) => element.contains(document.elementFromPoint((left + right) / 2, y));
        return at(top + 2) && at(bottom - 2);
    }"""
    return page.evaluate(script, selector)


def downloaded(page, selector):
    with page.expect_download() as download:
        page.click(selector)
    return Path(download.value.path()).read_bytes()


def choose_file(page, name, data):
    page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": data})
