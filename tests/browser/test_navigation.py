from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

PAGE = "book/09-gradient-descent/good-line.html"


@pytest.mark.parametrize("script", [True, False])
def test_menu_reaches_another_chapter_by_touch(open_page, book_url, script):
    page = open_page(book_url + PAGE, has_touch=True, java_script_enabled=script)
    page.tap(".nav-overlay-icon")
    expect(page.locator(".menu [aria-current]")).to_contain_text("9.1")
    page.locator(".menu summary", has_text="베이즈").tap()
    page.locator(".menu a", has_text="4.2").tap()
    expect(page).to_have_url(book_url + "book/04-probability/bayes.html")


def test_menu_works_by_keyboard(open_page, sample_url):
    page = open_page(sample_url)
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".menu [aria-current]")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator(".menu")).to_be_hidden()
    for key in ("Space", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("h1")).to_contain_text("last")


@pytest.mark.parametrize("width", [360, 1100])
def test_page_contents_jump_to_a_section_and_close(open_page, sample_url, width):
    page = open_page(sample_url, width)
    page.get_by_label("이 쪽의 차례 열기").press("Space")
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("h2", has_text="그림")).to_be_in_viewport()
    expect(page.locator(".toc-tree")).to_be_hidden()
    assert unquote(page.url).endswith("#그림")


@pytest.mark.parametrize("width", [1200, 1280, 1400])
def test_outline_stands_beside_the_text_and_marks_the_section(open_page, sample_url, width):
    page = open_page(sample_url, width)
    expect(page.locator(".toc-tree")).to_be_in_viewport(ratio=1)
    text = page.locator("article").bounding_box()
    assert text["x"] + text["width"] < page.locator(".toc-tree").bounding_box()["x"]
    page.locator(".toc-tree a", has_text="그림").click()
    expect(page.locator(".scroll-current")).to_contain_text("그림")


def test_menu_is_closed_after_back(open_page, sample_url):
    page = open_page(sample_url, has_touch=True)
    page.tap(".nav-overlay-icon")
    page.get_by_label("책에서 검색").fill("손실")
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: unquote(url).endswith("/sub/path/search.html?q=손실"))
    page.go_back()
    expect(page).to_have_url(sample_url)
    expect(page.locator("#__navigation")).not_to_be_checked()


def test_next_and_previous(open_page, sample_url):
    page = open_page(sample_url, has_touch=True)
    page.get_by_role("link", name="다음").tap()
    expect(page.locator("h1")).to_contain_text("last")
    page.get_by_role("link", name="이전").press("Enter")
    expect(page).to_have_url(sample_url)


def test_search_is_one_tap_away_on_a_phone(open_page, sample_url):
    page = open_page(sample_url, has_touch=True)
    page.get_by_role("link", name="검색", exact=True).tap()
    expect(page.locator("h1")).to_have_text("검색")


def test_root_leads_to_a_front_page_that_starts_the_book(open_page, book_url):
    page = open_page(book_url)
    expect(page).to_have_url(book_url + "book/index.html")
    expect(page.locator(".paths > li")).to_have_count(3)
    expect(page.locator(".start a")).to_be_in_viewport(ratio=1)
    page.click(".start a")
    expect(page.locator("h1")).to_contain_text("1.1")
