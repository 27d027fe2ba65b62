"""Runs the app's main flows in Firefox and in WebKit. The tests themselves use Chromium.

It needs `geckodriver` and Firefox, or `WebKitWebDriver` and a display, such as `xvfb-run` gives.

    python checks/other_browsers.py firefox [dist/site]
"""

import shutil
import sys
import threading
import time
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from pages import Files
from test_app_judge import WRONG, WRONG_PYTHON

from carom.web.server import Server

PACK = '{"id": "a", "board": ["R.G"]}\n{"id": "b", "board": ["R.", ".G"]}'


def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


class Page:
    def __init__(self, driver):
        self.driver = driver

    def shows(self, selector, text):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"

        def content():
            return self.driver.execute_script(script, selector)

        try:
            WebDriverWait(self.driver, 90, 0.1).until(lambda _: text in content())
        finally:
            print(f"{selector}: {content()[:100]}", flush=True)

    def click(self, selector):
        time.sleep(0.45)  # or it could be the second half of a double tap
        self.driver.find_element("css selector", selector).click()
        time.sleep(0.45)

    def paste(self, selector, text):
        script = """const field = document.querySelector(arguments[0]);
            field.value = arguments[1];
            field.dispatchEvent(new Event("input"));"""
        self.driver.execute_script(script, selector, text)

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()


def run_flows(page, can_judge_python):
    page.shows("#optimum", "7")
    page.click("#tab-search")
    page.shows("#watch-text", "It takes [0,6]")
    page.click("#tab-open")
    page.paste("#text", PACK)
    page.click("#paste .primary")
    page.shows("#optimum", "1")
    page.press(Keys.ARROW_RIGHT)
    page.shows("#win-text", "Nobody can do better")
    page.click("#next-puzzle")
    page.driver.refresh()
    page.shows("#batch-choice", "✓ 1. a")
    page.shows("#optimum", "2")
    page.click("#tab-edit")
    page.press(Keys.ARROW_RIGHT, Keys.ENTER)
    page.shows("#traps", "0")
    page.click("#tab-table")
    page.click("#quarters [value='2B']")
    page.shows("#aim", "Top right")
    page.click("#tab-judge")
    for code, name in [(WRONG, "solution.js"), (WRONG_PYTHON, "solution.py")]:
        page.paste("#code", code)
        page.click("#judge-run")
        page.shows("#report", name)
        is_run = can_judge_python or code is WRONG
        page.shows("#report", "it never queued the move" if is_run else "carom judge")


def main(browser, site=None):
    handler = partial(Files, directory=site)
    server = ThreadingHTTPServer(("127.0.0.1", 0), handler) if site else Server(0)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with {"firefox": firefox, "webkit": webkit}[browser]() as driver:
        driver.get(f"http://127.0.0.1:{server.server_port}/")
        run_flows(Page(driver), can_judge_python=bool(site))
    print(f"All flows pass in {browser}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
