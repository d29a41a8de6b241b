"""Answering questions and keeping progress, at 360 px."""

import json
from urllib.parse import quote

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from support.book_project import REPOSITORY, BookProject

PROGRESS_SAMPLE = REPOSITORY / "tests/support/progress_v1.json"
BLOCK_STORAGE = """const { getItem, setItem } = Storage.prototype;
const guard = (method) => function (key, ...rest) {
  if (key.startsWith("bookbuild")) throw new DOMException("", "SecurityError");
  return method.call(this, key, ...rest);
};
Object.assign(Storage.prototype, { getItem: guard(getItem), setItem: guard(setItem) });"""
FILL_STORAGE = """for (let size = 2 ** 22, index = 0; size >= 1; index++) {
  try { localStorage.setItem(index, "x".repeat(size)); } catch { size /= 2; }
}"""


@pytest.fixture(scope="module")
def site_directory(tmp_path_factory):
    lesson = (REPOSITORY / "tests/support/questions.md").read_text(encoding="utf-8")
    book = BookProject(tmp_path_factory.mktemp("book"), lesson=lesson, report="```{progress}\n```")
    book.write_file("book/index.md", "# 작은 책\n\n```{continue-reading}\n```\n")
    book.in_process = False  # printing starts Playwright, which this process already runs
    book.build_successfully(BOOK_PDF="1")
    return book.html


@pytest.fixture(scope="module")
def site_url(site_directory, serve_site):
    return serve_site(site_directory) + "book/"


@pytest.fixture
def page(open_page, site_url):
    return open_page(site_url + "lesson.html", has_touch=True)


def submit_answer(page, label, *inputs, index=0):
    form = page.locator(f"#{label} form.answer").nth(index)
    for field, text in zip(form.locator("input").all(), inputs, strict=True):
        field.fill(text)
    form.get_by_role("button", name="확인").click()
    return form.locator("output")


def get_mark(page, label):
    return page.locator(f"#{label} .progress-mark")


def test_answer_box_shows_each_kind_of_verdict(page):
    for text, message in [
        ("<b>1</b>", "수나 식을 하나만"),
        ("0.67", "가깝다. 소수 셋째 자리까지"),
        ("0.5", "아니다. 다시"),
        ("1", "로 나눴다."),
        ("약 2/3", "맞았다."),
    ]:
        output = submit_answer(page, "ex-parts", text)
        expect(output).to_contain_text(message)
        assert ("맞았다" in output.inner_text()) == (text == "약 2/3")
    page.get_by_label("분산 소수 셋째 자리까지").fill("0.6")
    expect(output).to_be_empty()


def test_unit_comes_from_the_problem_statement(page):
    expect(submit_answer(page, "ex-percent", "9.9%")).to_contain_text("아니다")
    expect(submit_answer(page, "ex-percent", "0.099%")).to_have_text("맞았다.")
    expect(submit_answer(page, "ex-arrays", "6내트", index=2)).to_contain_text("아니다")
    expect(submit_answer(page, "ex-arrays", "6비트", index=2)).to_have_text("맞았다.")


def test_array_is_graded_by_field_and_fits_a_phone(page):
    expect(submit_answer(page, "ex-arrays", *"321")).to_contain_text("순서가 거꾸로다")
    output = submit_answer(page, "ex-arrays", *"210464", "1/2", "1", index=1)
    expect(output).to_contain_text("1칸")
    field = page.get_by_label("2행 4열")
    expect(field).to_have_attribute("aria-invalid", "true")
    box = field.bounding_box()
    assert box["width"] >= 44 and box["x"] + box["width"] <= 360
    field.fill("-1")
    field.press("Enter")
    expect(output).to_have_text("맞았다.")


@pytest.mark.parametrize("has_script", [True, False])
def test_choice_explains_itself_and_hints_open_in_order(open_page, site_url, has_script):
    page = open_page(site_url + "lesson.html", java_script_enabled=has_script)
    feedback = page.locator(".why:visible")
    expect(feedback).to_have_count(0)
    page.get_by_text("사과").click()
    expect(feedback).to_have_text("아니다. 틀린 까닭", use_inner_text=True)
    page.keyboard.press("ArrowDown")
    expect(feedback).to_have_text("맞았다. 맞는 까닭", use_inner_text=True)

    expect(page.get_by_text("힌트 2/2")).to_be_hidden()
    page.get_by_text("힌트 1/2").click()
    expect(page.get_by_text("둘째 도움말")).to_be_hidden()
    page.get_by_text("힌트 2/2").click()
    expect(page.get_by_text("둘째 도움말")).to_be_visible()


def test_multiple_choice_needs_exactly_the_correct_options(page):
    form = page.locator("#ex-multiple form")
    for option, message in [
        ("감", "더 있다"),
        ("무", "틀린 보기"),
        ("귤", "틀린"),
        ("무", "맞았다"),
    ]:
        form.get_by_text(option, exact=True).tap()
        expect(form.locator(".why:visible")).to_have_count(0)
        form.get_by_role("button").tap()
        expect(form.locator("output")).to_contain_text(message)
    expect(form.locator(".why:visible")).to_have_count(2)


def test_drill_keeps_its_variant_and_stays_done(page):
    drill = page.locator("#ex-drill")
    first = 2 * int(drill.locator(".variant p").first.inner_text()[0])
    expect(submit_answer(page, "ex-drill", str(first))).to_have_text("맞았다.")
    drill.get_by_role("button", name="다른 수로 풀기").tap()
    expect(drill.locator("input")).to_have_value("")
    expect(submit_answer(page, "ex-drill", str(first))).to_contain_text("아니다")
    page.reload()
    expect(drill).to_contain_text("3문제 중 2번째")
    expect(drill.locator("output")).to_contain_text("아니다")
    expect(get_mark(page, "ex-drill")).to_have_text("완료")


def test_exercise_is_done_only_when_every_part_is_correct(page):
    assert not any("exercise-index" in response.url for response in page.responses)
    submit_answer(page, "ex-parts", "0.667")
    expect(get_mark(page, "ex-parts")).to_have_text("푸는 중")
    submit_answer(page, "ex-parts", "3/4", index=1)
    expect(get_mark(page, "ex-parts")).to_have_text("다시 풀기")
    submit_answer(page, "ex-parts", "4/5", index=1)
    page.get_by_text("배", exact=True).tap()
    page.locator("#ex-percent input").fill("쓰다 만 답")
    page.reload()
    expect(page.locator("#ex-parts output")).to_have_text(["맞았다.", "맞았다."])
    expect(get_mark(page, "ex-parts")).to_have_text("완료")
    expect(page.locator("#ex-single .correct input")).to_be_checked()
    expect(page.locator("#ex-percent input")).to_have_value("쓰다 만 답")
    expect(page.locator(".menu .progress-mark")).to_have_text("2/6")


def test_changed_exercise_keeps_the_text_and_drops_the_verdict(page):
    submit_answer(page, "ex-percent", "0.099")
    fingerprint = page.locator("#ex-percent form").get_attribute("data-fingerprint")

    def change_fingerprint(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace(fingerprint, "00000000"))

    page.route(lambda url: url.endswith(("lesson.html", "exercise-index.js")), change_fingerprint)
    page.reload()
    expect(get_mark(page, "ex-percent")).to_have_text("문제가 바뀜")
    expect(page.locator("#ex-percent input")).to_have_value("0.099")
    expect(page.locator("#ex-percent output")).to_be_empty()


def test_two_tabs_keep_each_others_answers(page):
    with page.expect_popup() as popup:
        page.evaluate("void open(location.href)")
    other_tab = popup.value
    other_tab.wait_for_load_state()
    submit_answer(page, "ex-parts", "0.667")
    submit_answer(other_tab, "ex-parts", "0.8", index=1)
    for tab in (page, other_tab):
        expect(tab.locator("#ex-parts output")).to_have_text(["맞았다.", "맞았다."])
        expect(get_mark(tab, "ex-parts")).to_have_text("완료")


@pytest.mark.parametrize(
    ("script", "message"),
    [(BLOCK_STORAGE, "막고 있어"), (FILL_STORAGE, "가득 차서")],
    ids=["blocked", "full"],
)
def test_storage_failure_is_reported_and_grading_works(page, script, message):
    page.add_init_script(script)
    page.reload()
    expect(submit_answer(page, "ex-percent", "0.099")).to_have_text("맞았다.")
    expect(page.get_by_role("alert")).to_contain_text(message)


def test_front_page_offers_the_last_section_read(page, site_url):
    page.locator("#ex-multiple").scroll_into_view_if_needed()
    section_id = page.locator("section section").last.get_attribute("id")
    page.goto(site_url + "index.html")
    link = page.get_by_role("link", name="이어서 읽기: 1 lesson")
    expect(link).to_have_attribute("href", f"{site_url}lesson.html#{quote(section_id)}")


def test_report_lists_retries_and_survives_export_reset_and_import(page, site_url, tmp_path):
    submit_answer(page, "ex-percent", "9.9")
    page.goto(site_url + "report.html")
    retry_link = page.get_by_role("link", name="백분율")
    expect(retry_link).to_have_attribute("href", f"{site_url}lesson.html#ex-percent")
    with page.expect_download() as download:
        page.get_by_role("button", name="내보내기").tap()
    download.value.save_as(exported := tmp_path / "progress.json")

    reset_button = page.get_by_role("button", name="모두 지우기")
    reset_button.tap()  # the confirmation is dismissed
    expect(retry_link).to_be_visible()
    page.once("dialog", lambda dialog: dialog.accept())
    reset_button.tap()
    expect(retry_link).to_be_hidden()

    (damaged := tmp_path / "damaged.json").write_bytes(exported.read_bytes()[:-9])
    sample_count = len(json.loads(PROGRESS_SAMPLE.read_bytes())["records"])
    for path, message in [
        (damaged, "아무것도 가져오지 않았다"),
        (PROGRESS_SAMPLE, f"기록 {sample_count}개를"),
        (exported, "기록 1개를"),  # the sample has set the reading position
    ]:
        page.locator("input[type=file]").set_input_files(path)
        expect(page.locator("output")).to_contain_text(message)
    expect(retry_link).to_be_visible()


def test_pdf_has_every_hint_and_one_variant_and_no_controls(site_directory):
    [path] = site_directory.glob("*.pdf")
    text = "".join("".join(page.extract_text().split()) for page in PdfReader(path).pages)
    assert text.count("두배하면") == text.count("둘째도움말") == text.count("귤은과일이다") == 1
    assert "분산(소수셋째자리까지)" in text
    assert not any(word in text for word in ("확인", "다른수로", "내보내기", "나눴다"))


def test_progress_works_from_a_file_url(open_page, site_directory):
    page = open_page((site_directory / "book/lesson.html").as_uri())
    submit_answer(page, "ex-percent", "0.099")
    expect(get_mark(page, "ex-percent")).to_have_text("완료")
