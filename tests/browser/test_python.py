import pytest
from playwright.sync_api import expect

from support.browser import find_serious_violations, wait_for_network_idle
from support.code_widgets import RUN_TIMEOUT, replace_code, run_code


@pytest.fixture(scope="module")
def url(python_book, serve_site):
    return serve_site(python_book.html) + "book/python.html"


def get_cell(page):
    return page.locator(".cell[data-context]").first


def test_reading_downloads_no_runtime_and_offers_the_notebook(open_page, url):
    page = open_page(url)
    wait_for_network_idle(page)
    parts = ("/python/", "_inputs", "python-editor", "python-worker")
    assert not [r.url for r in page.responses if any(part in r.url for part in parts)]
    note = page.locator(".python-unavailable")
    expect(note).to_contain_text("pandas")
    assert page.request.get(note.locator("a").evaluate("link => link.href")).json()["cells"]


def test_cell_is_run_edited_stopped_and_reset_by_touch(open_page, url):
    page = open_page(url, has_touch=True, is_mobile=True)
    cell = get_cell(page)
    output = cell.locator(".python-output")
    run_code(cell)
    expect(output).to_have_text("[0.5 1.  3. ]")
    expect(cell.locator(".cell_output")).to_be_hidden()

    replace_code(cell, "print('<img src=x>'")
    cell.get_by_role("button", name=")", exact=True).tap()
    run_code(cell)
    expect(output).to_have_text("<img src=x>")

    replace_code(cell, "a = 1\nprint(b)")
    run_code(cell)
    expect(cell.locator(".python-error")).to_contain_text("2번째 줄: print(b)")
    expect(cell.locator(".python-hint")).to_contain_text("정의되지 않은 이름")

    replace_code(cell, "while True: print('반복')")
    cell.get_by_role("button", name="실행").tap()
    expect(output).to_contain_text("반복")
    cell.get_by_role("button", name="멈추기").tap()
    expect(cell.get_by_role("status")).to_have_text("실행을 멈췄다.")

    replace_code(cell, "plot(x, scale(x), 'o-', label='절반')")
    run_code(cell)
    expect(cell.locator(".python-plot :is(.curve, .points)")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert find_serious_violations(page) == []

    cell.get_by_role("button", name="처음 코드로").tap()
    expect(cell.get_by_role("textbox")).to_have_text("print(scale(x))")
    expect(cell.locator(".cell_output")).to_be_visible()
    cell.get_by_role("button", name="내 코드 되살리기").tap()
    page.reload()
    expect(cell.get_by_role("textbox")).to_contain_text("절반")


def test_exercise_is_solved_by_keyboard_with_korean_input(open_page, url):
    page = open_page(url, width=1280)
    exercise = page.locator(".code-exercise")
    status = exercise.get_by_role("status")
    exercise.get_by_role("button", name="고치기").press("Enter")
    expect(exercise.get_by_role("textbox")).to_be_focused()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("def mean(v):\nreturn sum(v)  # ")  # the editor indents
    session = page.context.new_cdp_session(page)
    for text in ("ㅎ", "하", "합"):
        session.send(
            "Input.imeSetComposition", {"text": text, "selectionStart": 1, "selectionEnd": 1}
        )
    session.send("Input.insertText", {"text": "합"})
    expect(exercise.locator(".cm-line").last).to_have_text("    return sum(v)  # 합")
    page.wait_for_timeout(200)  # CodeMirror ignores a key that directly follows a composition
    page.keyboard.press("Shift+Enter")
    expect(status).to_contain_text("3개 가운데 1개", timeout=RUN_TIMEOUT)
    expect(exercise.locator(".python-mistake")).to_have_text("개수로 <b>나눠야</b> 한다.")
    expect(exercise.locator("dd")).to_have_text(["mean(x)\nx = array([1., 2., 6.])", "3.0", "9.0"])

    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("mean = np.mean")
    page.keyboard.press("Shift+Enter")
    expect(status).to_contain_text("맞았다")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(exercise.get_by_role("button", name="실행")).to_be_focused()


def test_python_starts_at_the_first_edit_and_serves_the_run(open_page, url):
    page = open_page(url)
    cell = get_cell(page)
    cell.get_by_role("button", name="고치기").click()
    wait_for_network_idle(page)
    assert page.workers == []
    with page.expect_worker() as started:
        replace_code(cell, "print(6 * 7)")
    run_code(cell)
    expect(cell.locator(".python-output")).to_have_text("42")
    assert page.workers == [started.value]


def test_failed_download_is_reported_and_can_be_retried(browser, url):
    with browser.new_context() as context:
        context.route("**/*.wasm", lambda route: route.fulfill(status=503), times=1)
        page = context.new_page()
        page.goto(url)
        cell = get_cell(page)
        run_code(cell)
        expect(cell.get_by_role("status")).to_contain_text("내려받지 못했다")
        run_code(cell)
        expect(cell.locator(".python-output")).to_have_text("[0.5 1.  3. ]")


def test_page_opened_as_a_file_says_that_python_needs_a_server(browser, python_book):
    with browser.new_page() as page:
        page.goto((python_book.html / "book/python.html").as_uri())
        run_code(get_cell(page))
        expect(get_cell(page).get_by_role("status")).to_contain_text("웹 서버")


def test_print_shows_the_starter_without_controls(open_page, url):
    page = open_page(url)
    page.emulate_media(media="print")
    assert page.locator(".code-exercise").inner_text().split() == ["def", "mean(v):", "..."]
