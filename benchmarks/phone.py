"""Time the site's interfaces in Chromium, throttled like a mid-range phone on slow 4G.

Usage: python benchmarks/phone.py [SITE], after a build.
"""

import gzip
import json
import random
import re
import statistics
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import quote

from playwright.sync_api import Browser, Page

from bookbuild.export.chromium import launch_chromium

SITE = Path(sys.argv[1] if len(sys.argv) > 1 else "_build/html").resolve()
# Lighthouse's mobile profile: 150 ms of latency and 1.6 Mbit/s.
CPU_SLOWDOWN = 4
SLOW_4G = {"latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
REPEAT_COUNT = 3
QUERY_COUNT = 20
PYTHON_RUNS = (
    ("First run", "finding-the-line", 0),
    ("Run on the next page", "good-line", 0),
    ("Run on a third page, 5 s after an edit", "divergence", 5000),
)

# Milliseconds from an action to the end of the next frame.
TIME_ACTION = """window.timeAction = async (action) => {
  const waitForFrame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  await waitForFrame();
  const start = performance.now();
  await action();
  await waitForFrame();
  return performance.now() - start;
}"""
GET_LOAD_TIMES = """() => {
  const [paint] = performance.getEntriesByName("first-contentful-paint");
  const { loadEventEnd } = performance.getEntriesByType("navigation")[0];
  return paint && loadEventEnd && [paint.startTime, loadEventEnd];
}"""
SUBMIT_FORM = """(form, text) => timeAction(() => {
  for (const field of form.querySelectorAll("input")) field.value = text;
  form.requestSubmit();
})"""
MOVE_SLIDERS = """async (lab) => {
  const times = [];
  for (const slider of lab.querySelectorAll("input")) {
    for (const fraction of [0, 0.5, 1]) {
      slider.value = Math.round(fraction * slider.max);
      const event = new Event("input", { bubbles: true });
      times.push(await timeAction(() => slider.dispatchEvent(event)));
    }
  }
  return times;
}"""
COMPLETE_EXERCISES = """(lessons) => {
  for (const { label, parts } of lessons.flatMap((lesson) => lesson.exercises)) {
    for (const [part, fingerprint] of Object.entries(parts)) {
      const record = { label, part, fingerprint, input: ["1"], verdict: "correct", time: 0 };
      localStorage.setItem(`bookbuild-progress:1:${label}:${part}`, JSON.stringify(record));
    }
  }
}"""
sent_paths: list[Path] = []


@cache
def compress_file(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), 6)


class CompressingHandler(SimpleHTTPRequestHandler):
    """Serves gzipped files that stay fresh for ten minutes, as GitHub Pages does."""

    def do_GET(self) -> None:
        self.directory = str(SITE)
        path = Path(self.translate_path(self.path))
        is_cached = "If-None-Match" in self.headers  # no file changes during a run
        self.send_response(304 if is_cached else 200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Cache-Control", "max-age=600")
        self.send_header("ETag", '"0"')
        self.end_headers()
        if not is_cached:
            sent_paths.append(path)
            self.wfile.write(compress_file(path))

    def log_message(self, format: str, *args: object) -> None:
        pass


@dataclass
class Phone:
    page: Page

    def __post_init__(self) -> None:
        self.session = self.page.context.new_cdp_session(self.page)
        self.session.send("Network.enable")

    def set_throttling(self, is_enabled: bool) -> None:
        network = SLOW_4G if is_enabled else dict.fromkeys(SLOW_4G, 0)
        self.session.send("Network.emulateNetworkConditions", {"offline": False, **network})
        rate = CPU_SLOWDOWN if is_enabled else 1
        self.session.send("Emulation.setCPUThrottlingRate", {"rate": rate})

    def time_navigation(self, path: str, selector: str) -> float:
        """Return the milliseconds from the start of a navigation until `selector` matches."""
        self.page.goto(path, wait_until="commit")
        expression = "(selector) => document.querySelector(selector) && performance.now()"
        return float(self.page.wait_for_function(expression, arg=selector).json_value())


@contextmanager
def open_phone(browser: Browser, base_url: str) -> Iterator[Phone]:
    """Yield a throttled page with an empty cache."""
    with browser.new_page(
        base_url=base_url, viewport={"width": 360, "height": 740}, is_mobile=True, has_touch=True
    ) as page:
        page.add_init_script(TIME_ACTION)
        phone = Phone(page)
        phone.set_throttling(True)
        yield phone


def print_row(name: str, times: list[float]) -> None:
    median = statistics.median(times)
    print(f"| {name} | {len(times)} | {median:,.0f} | {max(times):,.0f} |", flush=True)


def report_load(browser: Browser, base_url: str, path: str) -> None:
    samples = []
    for _ in range(REPEAT_COUNT):
        with open_phone(browser, base_url) as phone:
            phone.page.goto(path)
            samples.append(phone.page.wait_for_function(GET_LOAD_TIMES).json_value())
    print_row(f"{path}: first contentful paint", [paint for paint, _ in samples])
    print_row(f"{path}: load", [load for _, load in samples])


def report_search(phone: Phone, paths: list[str]) -> None:
    """The queries are random phrases of the lessons; every second one has two syllables swapped."""
    text = "".join((SITE / path).read_text("utf-8") for path in paths)
    phrases = re.findall(r"[가-힣]{3,}(?: [가-힣]+){0,3}", text)
    first_query, *queries = random.Random(0).sample(phrases, QUERY_COUNT + 1)
    queries[::2] = [query[1] + query[0] + query[2:] for query in queries[::2]]
    path = f"search.html?q={quote(first_query)}"
    print_row("First search, with its page", [phone.time_navigation(path, "#search-list li")])
    form = phone.page.locator("#search-form")
    print_row("Later searches", [form.evaluate(SUBMIT_FORM, query) for query in queries])


def report_labs(phone: Phone, paths: list[str]) -> None:
    times: dict[str, list[float]] = {}
    for path in paths:
        if 'class="lab"' not in (SITE / path).read_text("utf-8"):
            continue
        phone.set_throttling(False)  # only the moves are timed
        phone.page.goto(path)
        phone.page.evaluate(
            "for (const fold of document.querySelectorAll('details:has(.lab)')) fold.open = true"
        )
        for lab in phone.page.locator(".lab").all():
            phone.set_throttling(False)
            lab.evaluate("(lab) => lab.scrollIntoView()")
            lab.locator(".lab-live").wait_for(state="attached")
            phone.set_throttling(True)
            times.setdefault(path, []).extend(lab.evaluate(MOVE_SLIDERS))
    slowest_path = max(times, key=lambda path: max(times[path]))
    all_times = [duration for durations in times.values() for duration in durations]
    print_row(f"Moving a slider, on {len(times)} pages; worst on {slowest_path}", all_times)


def report_progress(phone: Phone, path: str, state: str, bar_selector: str) -> None:
    progress_path = "book/appendix/progress.html"
    times = [phone.time_navigation(progress_path, bar_selector) for _ in range(REPEAT_COUNT + 1)]
    print_row(f"Progress page, cached, {state}", times[1:])
    phone.page.goto(path)
    times = []
    for form in phone.page.locator("form.answer:visible").all():
        form.evaluate("(form) => form.scrollIntoView()")
        times.append(form.evaluate(SUBMIT_FORM, "3/7"))
    print_row(f"Grading an answer, {state}", times)


def report_python(phone: Phone) -> None:
    """Chromium throttles a worker's requests, but not its CPU."""
    for name, lesson, typing_milliseconds in PYTHON_RUNS:
        phone.page.goto(f"book/09-gradient-descent/{lesson}.html")
        cell = phone.page.locator(".cell[data-context]").first
        sent_paths.clear()
        if typing_milliseconds:
            cell.locator(".python-edit").click()
            cell.get_by_role("textbox").press("Enter")
            phone.page.wait_for_timeout(typing_milliseconds)
        start = time.perf_counter()
        cell.locator(".python-run").dispatch_event("click")
        cell.get_by_text("실행을 마쳤다.").wait_for(timeout=120_000)
        milliseconds = 1000 * (time.perf_counter() - start)
        paths = [path for path in sent_paths if path.is_relative_to(SITE / "_static/python")]
        size = sum(len(compress_file(path)) for path in paths)
        print_row(f"{name}, downloading {size / 1000:,.0f} KB of Python", [milliseconds])


def main() -> None:
    index = (SITE / "_static/exercise-index.js").read_text("utf-8")
    lessons: list[Any] = json.loads(index[index.index("[") : index.rindex("]") + 1])
    paths = sorted((lesson["path"] for lesson in lessons), key=lambda p: (SITE / p).stat().st_size)
    for path in (*SITE.glob("_static/python/**/*.*"), SITE / "_search/index.json"):
        compress_file(path)  # before any timing
    print("| Action | Samples | Median, ms | Worst, ms |\n|---|--:|--:|--:|")
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), CompressingHandler) as server,
        launch_chromium() as browser,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        base_url = f"http://127.0.0.1:{server.server_port}/"
        for lesson_path in (paths[0], paths[-1]):
            report_load(browser, base_url, lesson_path)
        with open_phone(browser, base_url) as phone:
            report_search(phone, paths)
            report_progress(phone, paths[-1], "nothing done", "progress[value='0']")
            phone.page.evaluate(COMPLETE_EXERCISES, lessons)
            exercise_count = sum(len(lesson["exercises"]) for lesson in lessons)
            # Grading replaces the records of one lesson, so it follows the progress page.
            report_progress(phone, paths[-1], "all done", f"progress[value='{exercise_count}']")
        with open_phone(browser, base_url) as phone:
            report_labs(phone, paths)
        with open_phone(browser, base_url) as phone:
            report_python(phone)
        server.shutdown()


if __name__ == "__main__":
    main()
