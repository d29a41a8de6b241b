"""The search page on the real book. test_search_ranking.py tests the results' order."""

import json
import re
from urllib.parse import quote, unquote

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from support.browser import wait_for_network_idle


@pytest.fixture
def open_results(open_page, book_url):
    def open_query(query, **options):
        page = open_page(f"{book_url}search.html?q={quote(query)}", **options)
        expect(page.locator("#search-status")).to_contain_text(".")
        return page

    return open_query


def get_page_names(page):
    return page.locator("#search-results .page-name").all_inner_texts()


def test_term_leads_to_its_definition(open_results):
    page = open_results("에폭")
    expect(page.locator("#search-term")).to_contain_text("에포크 epoch")
    expect(page.locator("#search-results li p").first).to_contain_text("에포크(epoch)")
    expect(page.locator("#search-results mark").first).to_have_text("에포크")
    page.locator("#search-results a").first.click()
    expect(page.locator(":target strong", has_text="에포크").first).to_be_visible()


@pytest.mark.parametrize("query", ["엔트로비", "dpsxmfhvl", "ㅇㅌㄹㅍ"])
def test_corrected_query_says_so(open_results, query):
    page = open_results(query)
    expect(page.locator("#search-status")).to_contain_text(f"‘{query}’ 대신 ‘엔트로피’")
    expect(page.locator("#search-results .page-name").first).to_contain_text("엔트로피")


def test_no_match_says_so_and_points_to_the_glossary(open_results):
    page = open_results("쀍쀍")
    expect(page.locator("#search-status")).to_contain_text("‘쀍쀍’에 맞는 곳을 찾지 못했다")
    expect(page.locator("#search-advice a")).to_contain_text("용어집")


def test_hit_inside_a_solution_opens_it(open_results, book_html):
    index = json.loads((book_html / "_search/index.json").read_bytes())
    book_text = str(index)
    query, docname, fold_id = next(
        (word, page["docname"], passage["folds"][f"prose:{line_index}"])
        for page in index["pages"]
        for passage in page["passages"]
        if passage["is_exercise"]
        for line_index, line in list(enumerate(passage["prose"]))[-1:]
        if f"prose:{line_index}" in passage["folds"]
        for word in re.findall("[가-힣]{4,}", line)
        if book_text.count(word[:2]) == 1
    )
    page = open_results(query)
    page.locator(f'#search-results a[href="{docname}.html#{fold_id}"]').click()
    expect(page.locator("details.solution[open]")).to_have_count(1)
    expect(page.locator("details.solution[open]")).to_contain_text(query)
    expect(page.locator("details.solution[open]")).to_be_in_viewport()


def test_every_indexed_fold_of_a_lesson_is_displayed_by_its_link(open_page, book_url, book_html):
    docname = "book/09-gradient-descent/good-line"
    pages = json.loads((book_html / "_search/index.json").read_bytes())["pages"]
    [passages] = [page["passages"] for page in pages if page["docname"] == docname]
    fold_ids = dict.fromkeys(i for passage in passages for i in passage["folds"].values())
    page = open_page(f"{book_url}{docname}.html")
    assert page.locator(".hint + .hint").count()
    for fold_id in reversed(fold_ids):  # a later hint first, while the earlier ones are closed
        page.evaluate("id => { location.hash = id; }", fold_id)
        expect(page.locator(f"#{fold_id}[open]")).to_be_in_viewport()


@pytest.mark.parametrize(
    "query",
    [
        '<img src=x onerror="throw 1">쀍',
        "(쀍[*\\",
        '"쀍"',
        "%E0%A4%A&q=#쀍",
        "$&",
        "😀",
        "쀍 " * 500,
    ],
    ids=range(7),
)
def test_query_stays_text(open_results, query):
    page = open_results(query)
    expect(page.locator("#search-status")).to_contain_text(f"‘{query[:100].strip()}’")
    expect(page.locator("article img")).to_have_count(0)
    expect(page.locator("#search-failed")).to_be_hidden()


def test_composing_a_syllable_keeps_the_input_and_the_results(open_page, book_url):
    page = open_page(book_url + "search.html")
    box = page.get_by_label("검색어", exact=True)
    expect(box).to_be_focused()
    ime = page.context.new_cdp_session(page)

    def compose(text):
        ime.send("Input.imeSetComposition", {"text": text, "selectionStart": 1, "selectionEnd": 1})
        page.wait_for_url(lambda url: unquote(url).endswith(text))
        wait_for_network_idle(page)

    page.keyboard.insert_text("엔")
    compose("트")
    expect(page.locator("#search-results")).to_contain_text("엔트로피")
    compose("틀")
    expect(page.locator("#search-results")).to_contain_text("엔트로피")
    page.keyboard.insert_text("트로")
    compose("피")
    expect(box).to_have_value("엔트로피")
    expect(page.locator("#search-term")).to_contain_text("entropy")


def test_more_results_follow_the_first(open_results):
    page = open_results("함수")
    first = get_page_names(page)
    page.get_by_role("button", name="더 보기").click()
    expect(page.locator("#search-results li").nth(len(first)).locator("a").first).to_be_focused()
    assert get_page_names(page)[: len(first)] == first


def test_lesson_loads_nothing_of_the_search(open_page, book_url):
    page = open_page(book_url + "book/09-gradient-descent/good-line.html")
    wait_for_network_idle(page)
    assert [response.url for response in page.responses if "search" in response.url] == []


def test_failed_download_is_explained_and_tried_again(browser, book_url):
    with browser.new_page() as page:
        page.route("**/index.json", lambda route: route.abort())
        page.goto(book_url + "search.html?q=우도")
        expect(page.locator("#search-failed")).to_be_visible()
        page.unroute("**/index.json")
        page.get_by_role("button", name="찾기").click()
        expect(page.locator("#search-results")).to_contain_text("우도")
        expect(page.locator("#search-failed")).to_be_hidden()


def test_without_scripts_or_a_server_it_says_why_and_points_to_the_glossary(
    open_page, book_url, book_html
):
    for page, reason in (
        (open_page(book_url + "search.html?q=우도", java_script_enabled=False), "자바스크립트"),
        (open_page((book_html / "search.html").as_uri() + "?q=우도"), "파일로 연 책"),
    ):
        assert reason in page.locator("article").inner_text()
        page.locator("article a:visible", has_text="용어집").click()
        expect(page.locator("h1")).to_contain_text("용어집")


@pytest.mark.parametrize(
    ("query", "scheme"), [("손실", "light"), ("mse", "dark"), ("q" * 99, "dark")]
)
def test_results_fit_a_phone_and_are_accessible(open_results, query, scheme):
    page = open_results(query, color_scheme=scheme)
    assert page.locator("article").evaluate("article => article.scrollWidth <= article.clientWidth")
    assert Axe().run(page, context="article").response["violations"] == []
