"""A reader on a phone writes gradient descent in lesson 9.2, with every other host blocked."""

from playwright.sync_api import expect

from bookbuild.export.chromium import find_chromium
from support.code_widgets import replace_code, run_code

LESSON = "book/09-gradient-descent/finding-the-line.html"
EXERCISE = "#ex-finding-the-line-code-loop .code-exercise"
WRONG_SIGN = """\
def train_line(x, y, rate, epochs):
    theta = np.zeros(2)
    for _ in range(epochs):
        error = theta[0] + theta[1] * x - y  # 오차
        theta += rate * 2 * np.array([error.mean(), (error * x).mean()])
    return theta"""
CORRECT = WRONG_SIGN.replace("+=", "-=")
TRANSFERRED_BYTES = (
    "performance.getEntriesByType('resource').reduce((n, e) => n + e.transferSize, 0)"
)


def test_reader_corrects_a_wrong_sign_and_finds_it_after_a_restart(browser, book_url, tmp_path):
    urls = []

    def launch_browser():
        context = browser.browser_type.launch_persistent_context(
            tmp_path,
            executable_path=find_chromium(browser.browser_type),
            # Playwright's request routing would disable the HTTP cache.
            args=["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
            viewport={"width": 360, "height": 740},
            has_touch=True,
            is_mobile=True,
        )
        context.on("request", lambda request: urls.append(request.url))
        return context

    with launch_browser() as context:
        page = context.pages[0]
        page.goto(book_url + LESSON)
        exercise = page.locator(EXERCISE)
        replace_code(exercise, WRONG_SIGN)
        run_code(exercise)
        expect(exercise.locator(".python-mistake")).to_contain_text("부호가 반대")
        expect(exercise.locator("dd").last).to_have_text("array([-0.6, -1.4])")
        replace_code(exercise, CORRECT)
        run_code(exercise)
        expect(exercise.get_by_role("status")).to_contain_text("맞았다")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert page.workers[0].evaluate(TRANSFERRED_BYTES) > 5e6

    with launch_browser() as context:
        page = context.pages[0]
        page.goto(book_url + LESSON)
        exercise = page.locator(EXERCISE)
        expect(exercise.get_by_role("status")).to_have_text("통과한 문제다.")
        exercise.scroll_into_view_if_needed()
        expect(exercise.locator(".cm-line")).to_have_text(CORRECT.split("\n"))

        page.goto(book_url + "book/09-gradient-descent/good-line.html")
        run_code(cell := page.locator(".cell[data-context]").first)
        expect(cell.get_by_role("status")).to_have_text("실행을 마쳤다.")
        assert page.workers[0].evaluate(TRANSFERRED_BYTES) < 1e5  # the runtime is cached

    assert [url for url in urls if not url.startswith(book_url)] == []
