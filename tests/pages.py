"""Driving the app's page."""

import re

from playwright.sync_api import expect

from carom.web import link

expect.set_options(timeout=20_000)


def settled(page):
    expect(page.locator("#board")).to_have_attribute("aria-busy", "false")
    return page


def tab(page, name):
    page.get_by_role("tab", name=name).click()
    settled(page)


def paste(page, text):
    tab(page, "Open")
    page.fill("#text", text)
    page.get_by_role("button", name="Solve").click()


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(f"Arrow{key}" if key in ("Up", "Down", "Left", "Right") else key)


def point(page, row, col):
    script = """([x, y]) => new DOMPoint(x, y)
        .matrixTransform(document.querySelector("#board svg").getScreenCTM()).toJSON()"""
    settled(page).locator("#board").scroll_into_view_if_needed()
    at = page.evaluate(script, [100 * col + 50, 100 * row + 50])
    return at["x"], at["y"]


def drag(page, start, end):
    page.mouse.move(*point(page, *start))
    page.mouse.down()
    page.mouse.move(*point(page, *end), steps=4)
    page.mouse.up()


def in_address(page):
    return link.read(re.search(r"puzzle=([^&]+)", settled(page).evaluate("location.hash"))[1])
