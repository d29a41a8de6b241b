import io
import re

import pytest
from PIL import Image, ImageOps, ImageStat
from playwright.sync_api import expect

from support.browser import FIND_LINE_STARTS, find_serious_violations, wait_for_network_idle
from support.labs import start_lab

INTERFACE = """() => {
  document.querySelectorAll("script, style, pre, math").forEach((node) => node.remove());
  const hints = [...document.body.querySelectorAll("*")].flatMap((node) =>
    ["title", "aria-label", "placeholder", "alt"].map((name) => node.getAttribute(name)));
  return [document.body.textContent, ...hints].join(" ");
}"""


def test_page_reads_from_a_file_without_scripts(open_page, sample_html):
    page = open_page((sample_html / "book/sample.html").as_uri(), java_script_enabled=False)
    expect(page.locator("#equation-eq-tall math")).to_be_visible()
    page.locator("figure img").scroll_into_view_if_needed()
    expect(page.locator("figure img")).not_to_have_js_property("naturalWidth", 0)
    expect(page.locator(".answer:visible, button:visible")).to_have_count(0)


def test_interface_has_no_english(open_page, sample_url):
    words = re.findall(r"[A-Za-z]{2,}", open_page(sample_url).evaluate(INTERFACE))
    assert set(words) == {"sample", "last", "loss"} | {
        "Matplotlib",
        "MB",
    }  # its own; a name, a unit


def test_no_line_starts_inside_a_word_or_with_a_particle(open_page, sample_url):
    starts = set(open_page(sample_url).locator("#수식 > p").first.evaluate(FIND_LINE_STARTS))
    assert {"차", "똠"} <= starts <= set("손차똠드글쓴긴식있")


@pytest.mark.parametrize(("tag", "weight"), [("span", 400), ("strong", 700)])
def test_syllables_new_to_the_book_use_its_font_at_their_weight(open_page, sample_url, tag, weight):
    page = open_page(sample_url)
    page.add_style_tag(content='#new-text { font-family: "Book Sans", "Book Fallback" }')
    html = f'<{tag} id="new-text">다쿵똠</{tag}>'
    page.locator("h1").evaluate("(h1, html) => h1.insertAdjacentHTML('afterend', html)", html)
    wait_for_network_idle(page)
    session = page.context.new_cdp_session(page)
    root_id = session.send("DOM.getDocument")["root"]["nodeId"]
    node = session.send("DOM.querySelector", {"nodeId": root_id, "selector": "#new-text"})
    session.send("CSS.enable")
    fonts = session.send("CSS.getPlatformFontsForNode", node)["fonts"]
    expected = {f"{stem}-{weight}" for stem in ("sans", "common-ce74", "rare-b2e4")}
    assert {font["postScriptName"] for font in fonts} == expected


def test_brackets_and_braces_stretch(open_page, sample_url):
    page = open_page(sample_url)
    wait_for_network_idle(page)
    formula = page.locator("#equation-eq-tall")
    bracket, brace = (formula.locator("mo", has_text=sign).bounding_box() for sign in "[⏟")
    assert bracket["height"] >= 0.9 * formula.locator("mtable").bounding_box()["height"]
    # Chromium reports a brace's unstretched width, so its ink is measured.
    above = formula.locator("munder > mrow").bounding_box()
    strip = page.screenshot(clip={**above, "y": brace["y"], "height": brace["height"]})
    left, _, right, _ = ImageOps.invert(Image.open(io.BytesIO(strip)).convert("L")).getbbox()
    assert right - left >= 0.9 * above["width"]


@pytest.mark.parametrize("wide", ["#equation-eq-wide .formula", ".table-wrapper"])
def test_what_is_wide_scrolls_within_itself_by_keyboard(open_page, sample_url, wide):
    box = open_page(sample_url).locator(wide).first
    expect(box).to_have_attribute("tabindex", "0")
    box.press("ArrowRight")
    expect(box).not_to_have_js_property("scrollLeft", 0)


def test_long_line_wraps_inside_its_indentation(open_page, lesson_url):
    line = open_page(lesson_url).locator(".line", has_text="much too long")
    boxes = line.evaluate("""(line) => [...line.children].flatMap((token) =>
      [...token.getClientRects()].map((box) => box.toJSON()))""")
    wrapped = [box for box in boxes if box["top"] > boxes[0]["bottom"]]
    assert wrapped and all(boxes[0]["left"] < b["left"] and b["right"] < 360 for b in wrapped)


def test_printed_sentence_wraps(open_page, sample_url):
    assert (
        open_page(sample_url).locator(".output pre").evaluate("e => e.scrollWidth <= e.clientWidth")
    )


def test_figure_keeps_its_size_before_it_loads(open_page, sample_url):
    page = open_page(sample_url)
    held = []
    page.route("**/*.svg", lambda route: held.append(route))
    page.reload(wait_until="domcontentloaded")
    image = page.locator("figure img")
    with page.expect_event("requestfinished", lambda request: request.url.endswith(".svg")):
        image.scroll_into_view_if_needed()
        expect(image).to_have_js_property("naturalWidth", 0)
        before = image.bounding_box()["height"]
        held[0].continue_()
    expect(image).not_to_have_js_property("naturalWidth", 0)
    assert image.get_attribute("loading") == "lazy"
    assert image.bounding_box()["height"] == pytest.approx(before, abs=1)


def test_code_is_copied(open_page, sample_url):
    page = open_page(sample_url, permissions=["clipboard-read", "clipboard-write"])
    page.get_by_text("그림을 그린 코드").click()
    page.locator(".code-fold").get_by_role("button", name="복사").click()
    expect(page.get_by_text("복사함")).to_be_visible()
    code = "fig, ax = figure()\nax.plot([0, 1], [0, 1])\nplt.show()"
    assert page.evaluate("navigator.clipboard.readText()") == code


@pytest.mark.parametrize(
    ("scheme", "label", "color"),
    [
        ("light", "어두운 화면으로", "rgb(19, 20, 22)"),
        ("dark", "밝은 화면으로", "rgb(255, 255, 255)"),
    ],
)
def test_theme_button_does_what_it_says(open_page, sample_url, scheme, label, color):
    page = open_page(sample_url, 1280, color_scheme=scheme)
    page.get_by_role("button", name=label).click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", color)
    expect(page.locator(".theme-switch")).not_to_contain_text(label)


def test_figures_and_styled_tables_follow_the_dark_theme(open_page, lesson_url):
    def get_median_lightness(selector):
        image = Image.open(io.BytesIO(page.locator(selector).screenshot())).convert("L")
        return ImageStat.Stat(image).median[0]

    page = open_page(lesson_url, color_scheme="dark")
    start_lab(page, "fig-site-lab")
    assert get_median_lightness(".lab-stage") < 30
    assert get_median_lightness(".text_html table") < 30
    assert get_median_lightness("#fig-site-picture img") > 200  # a picture is not inverted
    assert find_serious_violations(page) == []
