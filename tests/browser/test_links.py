"""Terms, function names and moved anchors."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from support.browser import find_serious_violations, wait_for_network_idle
from support.code_widgets import run_code


def test_first_use_of_each_taught_term_is_linked(open_page, lesson_url):
    """Not 평균 in 평균값, the second 손실, or 함수, which a later lesson teaches."""
    expect(open_page(lesson_url).locator("a.term")).to_have_text(["손실 함수", "손실"])


def test_term_opens_its_definition_and_keeps_the_position(open_page, lesson_url):
    page = open_page(lesson_url, has_touch=True)
    page.evaluate("scrollTo(0, 60)")
    term = page.get_by_role("link", name="손실", exact=True)
    term.tap()
    popover = page.get_by_role("dialog", name="손실 loss")
    expect(popover).to_be_in_viewport(ratio=1)
    expect(popover.locator("math")).to_be_visible()
    assert find_serious_violations(page) == []
    assert page.request.get(popover.get_by_role("link", name="first").get_attribute("href")).ok
    popover.get_by_role("button", name="닫기").tap()
    expect(page.locator(".term-popover")).to_have_count(0)
    term.press("Enter")
    expect(popover).to_be_focused()
    page.keyboard.press("Escape")
    expect(term).to_be_focused()
    assert (page.url, page.evaluate("scrollY")) == (lesson_url, 60)


def test_term_is_a_link_in_a_file(open_page, linked_book):
    page = open_page((linked_book.html / "book/lesson.html").as_uri())
    page.locator("a.term").first.click()
    expect(page.locator("dt:target")).to_contain_text("손실 함수")


def test_imported_name_leads_to_an_example_that_runs(open_page, lesson_url):
    page = open_page(lesson_url)
    links = page.locator("article a[href*='reference.html']")
    expect(links).to_have_text(["area", "area"])  # in the prose and the import; never `side`
    links.last.click()
    expect(page.locator("h3", has_text="area")).to_be_in_viewport()
    run_code(page.locator(".cell"))
    expect(page.locator(".python-output")).to_have_text("array([4., 9.])\n(4, 9)")


@pytest.mark.parametrize("anchor", ["site-end", "ex-site", "fig-site-lab", "equation-eq-site"])
def test_anchor_of_another_page_leads_to_that_page(open_page, lesson_url, anchor):
    page = open_page(lesson_url.replace("lesson", "first") + f"#{anchor}")
    expect(page).to_have_url(f"{lesson_url}#{anchor}")
    expect(page.locator(":target")).to_be_in_viewport()


@pytest.mark.parametrize(("anchor", "request_count"), [("site-end", 0), ("%E0%unknown", 1)])
def test_other_anchors_stay_on_their_page(open_page, lesson_url, anchor, request_count):
    page = open_page(f"{lesson_url}#{anchor}")
    wait_for_network_idle(page)
    assert page.url == f"{lesson_url}#{anchor}"
    assert sum("anchors.js" in response.url for response in page.responses) == request_count


def test_error_report_names_the_page_if_there_is_a_repository(open_page, lesson_url, sample_url):
    url = urlsplit(open_page(lesson_url).get_by_text("오류 알리기").get_attribute("href"))
    assert (url.netloc, url.path) == ("github.com", "/owner/name/issues/new")
    assert parse_qs(url.query)["body"] == ["book/lesson.html (0a1b2c)\n\n"]
    expect(open_page(sample_url).get_by_text("오류 알리기")).to_have_count(0)
