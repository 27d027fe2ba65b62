"""Every choice and number in the app's forms can be read."""

import pytest
from pages import go, on_each_screen, pause, settled

# Each field is sized to its value for a moment, to see how much room that needs.
CLIPPED_FIELDS = """() => {
    const isClipped = (field) => {
        const width = field.offsetWidth;
        field.style = "field-sizing: content; flex: none; width: auto";
        const needed = field.offsetWidth;
        field.style = "";
        return width < needed;
    };
    return [...document.querySelectorAll(".field > :is(select, [type=number])")]
        .filter((field) => field.checkVisibility() && isClipped(field))
        .map((field) => `${field.labels[0].firstChild.textContent}: ${field.value}`);
}"""


@on_each_screen
@pytest.mark.parametrize("locale", ["en-GB", "ko-KR"])
def test_no_field_is_narrower_than_its_value(visit, screen, locale):
    page = visit(**screen, locale=locale)
    clipped = set()
    for name in ("table", "share", "search", "judge", "open"):
        clipped.update(go(page, name).evaluate(CLIPPED_FIELDS))
    page.click("#order-box summary")
    kind = page.locator("#order [name=kind]")
    for index in range(kind.locator("option").count()):
        kind.select_option(index=index)
        clipped.update(page.evaluate(CLIPPED_FIELDS))
    for blank in go(page, "edit").locator("#blanks button").all():
        pause(page)
        blank.click()
        clipped.update(settled(page).evaluate(CLIPPED_FIELDS))
    assert clipped == set()
