"""Firefox and WebKit, through WebDriver. On Linux with CI set, a missing one is a failure."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

from support.browser import FIND_LINE_STARTS

TIMEOUT = 180  # in seconds; the first run starts Python


def find_program(*names):
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    report = pytest.fail if os.environ.get("CI") and sys.platform == "linux" else pytest.skip
    report(f"{names[0]} is not on PATH; .ci/run installs it")


def start_firefox(stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = find_program("firefox-esr", "firefox")
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(find_program("geckodriver")))


def start_webkit(stack):
    driver_path = find_program("WebKitWebDriver")
    command = [find_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    display = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(display.terminate)
    environment = os.environ | {"DISPLAY": f":{display.stdout.readline().strip()}"}
    environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # Xvfb has no GPU
    service = webdriver.WebKitGTKService(driver_path, env=environment)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@pytest.fixture(scope="module", params=[start_firefox, start_webkit], ids=["firefox", "webkit"])
def session(request):
    with ExitStack() as stack:
        driver = stack.enter_context(request.param(stack))
        driver.set_window_size(500, 900)  # Firefox's narrowest window
        yield driver


@pytest.fixture
def driver(session, lesson_url):
    session.get(lesson_url)
    return session


def find_element(driver, selector, text=""):
    """Wait for the first element that matches `selector` and contains `text`; scroll to it."""
    script = """const element = [...document.querySelectorAll(arguments[0])]
      .find((candidate) => candidate.textContent.includes(arguments[1]));
    element?.scrollIntoView({ block: "center" });
    return element;"""
    return WebDriverWait(driver, TIMEOUT, 0.1).until(
        lambda _: driver.execute_script(script, selector, text), f"no {selector} with {text!r}"
    )


def get_box(element):
    """WebKit's driver gives no `rect` for an element that cannot be clicked."""
    script = "return arguments[0].getBoundingClientRect().toJSON()"
    return element.parent.execute_script(script, element)


def test_maths_is_laid_out_in_the_book_font(driver):
    bracket, matrix, numerator, denominator = (
        find_element(driver, f"#equation-eq-site {selector}")
        for selector in ("mo", "mtable", "mfrac > :first-child", "mfrac > :last-child")
    )
    script = (
        "return document.fonts.ready.then((fonts) => [...fonts].map((f) => f.family + f.status))"
    )
    assert any("Book Math" in f and f.endswith("loaded") for f in driver.execute_script(script))
    assert bracket.rect["height"] >= 0.9 * matrix.rect["height"] > 3 * numerator.rect["height"]
    assert numerator.rect["y"] + numerator.rect["height"] <= denominator.rect["y"]


def test_fallback_font_is_loaded_for_a_new_syllable(driver):
    heading = find_element(driver, ".fonts-loaded h1")
    driver.execute_script("arguments[0].append('똠')", heading)
    script = """const stack = getComputedStyle(arguments[0]).fontFamily;
      arguments[0].style.fontFamily = stack.slice(stack.indexOf('"Book Sans"'));
      return [...document.fonts].some((font) =>
        font.status === "loaded" && /B2E4-B9C7/i.test(font.unicodeRange));"""
    WebDriverWait(driver, TIMEOUT, 0.1).until(lambda _: driver.execute_script(script, heading))


def test_formula_is_centred_and_does_not_scroll(driver):
    formula = find_element(driver, "#equation-eq-site-sum .formula")
    container = get_box(formula)
    first, last = (get_box(formula.find_element(By.XPATH, f"*/*[{n}]")) for n in ("1", "last()"))
    margins = first["left"] - container["left"], container["right"] - last["right"]
    assert margins[0] == pytest.approx(margins[1], abs=4)
    assert formula.get_property("scrollWidth") == formula.get_property("clientWidth")


def test_no_line_starts_with_a_particle(driver):
    paragraph = find_element(driver, "article p", "가 나 다")
    starts = set(driver.execute_script(f"return ({FIND_LINE_STARTS})(arguments[0])", paragraph))
    assert {"가", "하"} <= starts and not starts & set("은를는의와")


def test_search_leads_to_the_lesson(driver):
    find_element(driver, ".search-icon").click()
    find_element(driver, "#search-form input").send_keys("정사각형", Keys.ENTER)
    find_element(driver, "#search-results a[href*='lesson.html']").click()
    assert find_element(driver, "#ex-site:target").is_displayed()


def test_slider_redraws_the_lab(driver):
    slider = find_element(driver, ".lab input")
    line = find_element(driver, ".lab-live path")
    height = get_box(line)["height"]
    slider.send_keys(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT)
    find_element(driver, ".lab-readouts .lab-value", "8")
    assert get_box(line)["height"] == pytest.approx(2 * height, rel=0.1)
    assert find_element(driver, ".lab-live").size == find_element(driver, ".lab img").size


def test_answer_is_graded_and_kept(driver):
    find_element(driver, ".answer input").send_keys("8/2", Keys.ENTER)
    find_element(driver, ".answer[data-verdict=correct]")
    driver.refresh()
    assert (
        find_element(driver, ".answer[data-verdict=correct] input").get_property("value") == "8/2"
    )


def test_term_opens_its_definition(driver):
    find_element(driver, "a.term").click()
    assert find_element(driver, ".term-popover", "손실을 내놓는 함수다").is_displayed()


def test_wrapped_code_is_selected_exactly(driver):
    code = find_element(driver, ".cell_input pre", "much too long")
    script = "getSelection().selectAllChildren(arguments[0]); return getSelection().toString()"
    assert driver.execute_script(script, code).rstrip() == code.get_property("textContent").rstrip()
    assert code.get_property("scrollWidth") == code.get_property("clientWidth")


def test_edited_cell_runs(driver):
    find_element(driver, ".python-edit").click()
    editor = find_element(driver, ".cm-content")
    editor.send_keys(Keys.CONTROL, "a")
    editor.send_keys("print(np.arange(4).sum() * 7)")
    find_element(driver, ".python-run").click()
    assert find_element(driver, ".python-output", "42").text == "42"
    find_element(driver, ".python-reset").click()  # or the edit would hide the cell's listing
