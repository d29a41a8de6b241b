"""Every kind of mark and every state of a lab, on a sample page."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from support.book_project import REPOSITORY, BookProject, format_cell
from support.browser import wait_for_network_idle
from support.labs import MOVE_AND_READ, assert_labs_match, compute_labs, start_lab

SAMPLE = REPOSITORY / "tests/support/labs.md"


@pytest.fixture(scope="module")
def labs_book(tmp_path_factory):
    book = BookProject(tmp_path_factory.mktemp("labs"), labs=SAMPLE.read_text(encoding="utf-8"))
    book.build_successfully()
    return book


@pytest.fixture(scope="module")
def labs_url(labs_book, serve_site):
    return serve_site(labs_book.html) + "book/labs.html"


def test_every_kind_of_mark_works_from_a_file(open_page, labs_book):
    page = open_page((labs_book.html / "book" / "labs.html").as_uri(), width=1280)
    assert_labs_match(page, compute_labs(SAMPLE))


def test_comparison_notices_a_misplaced_mark(open_page, labs_url):
    page = open_page(labs_url)
    page.add_style_tag(content=".lab-live > svg { translate: 2px }")
    with pytest.raises(AssertionError, match="polygon"):
        assert_labs_match(page, compute_labs(SAMPLE))


def test_files_load_once_and_only_when_their_lab_is_near(open_page, labs_url):
    def get_loaded_urls():
        return [response.url for response in page.responses if "/_labs/" in response.url]

    page = open_page(labs_url)
    wait_for_network_idle(page)
    assert get_loaded_urls() == []
    start_lab(page, "fig-every-mark")
    assert len(get_loaded_urls()) == 2
    start_lab(page, "fig-image")
    assert len(get_loaded_urls()) == len(set(get_loaded_urls())) == 4


def test_keyboard_and_touch_move_a_labelled_slider(open_page, labs_url):
    page = open_page(labs_url, has_touch=True)
    lab = start_lab(page, "fig-every-mark")
    slider, total = page.get_by_role("slider", name="개수 n"), lab.get_by_role("status")
    slider.press("ArrowRight")
    total.filter(has_text="합 10").wait_for()
    assert slider.bounding_box()["height"] >= 44
    slider.tap(position={"x": 2, "y": 22})
    total.filter(has_text="합 0").wait_for()


@pytest.mark.parametrize(("dx", "dy", "expected"), [(3, -120, "2"), (290, 5, "4"), (0, 0, "0")])
def test_only_a_tap_or_a_horizontal_drag_moves_a_slider(open_page, lesson_url, dx, dy, expected):
    page = open_page(lesson_url, has_touch=True, is_mobile=True)
    slider = start_lab(page, "fig-site-lab").get_by_role("slider").first
    box, start_offset = slider.bounding_box(), page.evaluate("scrollY")
    x, y = box["x"] + 5, box["y"] + box["height"] / 2
    points = [{"x": x + dx * step / 6, "y": y + dy * step / 6} for step in range(7)]
    session = page.context.new_cdp_session(page)
    for kind, point in zip(["touchStart", *["touchMove"] * 6], points, strict=True):
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function(f"(scrollY > {start_offset}) === {str(dy < 0).lower()}")
    expect(slider).to_have_value(expected)
    expect(slider).to_have_attribute("aria-valuetext", expected)


@pytest.mark.parametrize("size", [(568, 320), (740, 300), (844, 390)])
def test_tallest_lab_fits_a_phone_held_sideways(open_page, lesson_url, size):
    page = open_page(lesson_url)
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    lab = start_lab(page, "fig-site-lab")
    expect(lab).to_be_in_viewport(ratio=0.99)
    assert lab.locator(".lab-live").bounding_box() == lab.get_by_role("img").bounding_box()


def test_starting_marks_do_not_show_under_the_moving_ones(open_page, labs_url):
    def count_green_pixels():
        picture = Image.open(io.BytesIO(lab.locator(".lab-stage").screenshot())).convert("RGB")
        below_legend = np.asarray(picture)[60:]
        return (below_legend == (0x00, 0x9E, 0x73)).all(axis=2).sum()

    lab = start_lab(open_page(labs_url), "fig-every-mark")
    assert count_green_pixels() > 1000
    lab.evaluate(MOVE_AND_READ, [0, 0])
    assert count_green_pixels() == 0


@pytest.mark.parametrize("medium", ["no script", "print"])
def test_otherwise_a_lab_is_a_captioned_figure(open_page, labs_url, medium):
    page = open_page(labs_url, java_script_enabled=medium == "print")
    figure = page.locator("#fig-every-mark")
    if medium == "print":
        start_lab(page, "fig-every-mark").evaluate(MOVE_AND_READ, [0, 0])
        page.pdf()
        page.emulate_media(media="print")
    assert figure.get_by_alt_text("도형을 하나씩 그린 그림").is_visible()
    assert figure.locator("input:visible").count() == 0
    assert "모든 도형." in figure.inner_text()
    assert figure.get_by_role("status").inner_text().split()[:2] == ["합", "6"]


def test_lab_that_cannot_load_says_so(browser, labs_url):
    with browser.new_page() as page:
        page.route("**/_labs/**/*.js", lambda route: route.abort())
        page.goto(labs_url)
        lab = page.locator(".lab").first
        lab.scroll_into_view_if_needed()
        assert "불러오지 못했다" in lab.get_by_role("alert").inner_text()
        assert lab.locator("input:enabled").count() == 0


def test_page_keeps_other_output_and_drops_the_printed_summary(labs_book):
    html = labs_book.read_html("labs")
    assert html.count("앞서 적은 글") == 2  # the code and its output
    assert "개수 n = 4" not in html


def test_edits_leave_no_stale_or_oversized_lab(tmp_path):
    def format_page(count, question=":::{question} 왜?\n답.\n:::"):
        code = f"""import numpy as np
from mlsuhak.plots import figure
from mlsuhak.plots.lab import Slider, lab
fig, ax = figure()
def scene(draw, seed):
    draw.line(ax, *np.random.default_rng(seed).random((2, 500)))
    draw.readout("씨앗", seed)
lab(fig, scene, Slider("씨앗", range({count})))"""
        return format_cell(code, ":figure: fig-a\n:caption: 가\n:alt: 나\n") + question

    def list_files():
        return {file.name for file in (book.html / "_labs").rglob("*.*")}

    book = BookProject(tmp_path, first=format_page(2))
    book.build_successfully()
    before = list_files()
    book.write_page("first", format_page(3))
    book.build_successfully()
    assert (len(list_files()), list_files() & before) == (2, set())
    book.write_page("first", format_page(3, question=""))
    assert "first.md:3: a lab needs a {question}" in book.build_expecting_failure()
    book.write_page("first", format_page(200))
    assert "the limit is 150,000" in book.build_expecting_failure()
