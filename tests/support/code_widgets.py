"""Drives an editable cell or a coding exercise, given its locator."""

from playwright.sync_api import expect

RUN_TIMEOUT = 90_000  # in milliseconds; the first run starts Python


def replace_code(widget, code):
    if (button := widget.get_by_role("button", name="고치기")).is_visible():
        button.click()
    widget.get_by_role("textbox").press("ControlOrMeta+a")
    widget.page.keyboard.insert_text(code)


def run_code(widget):
    widget.get_by_role("button", name="실행").click()
    expect(widget.get_by_role("button", name="실행")).to_be_visible(timeout=RUN_TIMEOUT)
