"""Measurements of a page in a browser."""

import gzip

from axe_playwright_python.sync_playwright import Axe

_RESOURCE_COUNT = "document.fonts.ready.then(() => performance.getEntriesByType('resource').length)"
# Narrows the paragraph pixel by pixel, and returns each syllable that ever began a line.
FIND_LINE_STARTS = """(paragraph) => {
  const starts = new Set(), range = document.createRange();
  for (let width = 330; width > 150; width--) {
    paragraph.style.width = `${width}px`;
    const walker = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT);
    for (let text; (text = walker.nextNode()); ) {
      for (const match of text.data.matchAll(/[가-힣]/g)) {
        range.setStart(text, match.index);
        range.setEnd(text, match.index + 1);
        const box = [...range.getClientRects()].at(-1);
        if (box.left - paragraph.getBoundingClientRect().left < 1) starts.add(match[0]);
      }
    }
  }
  return [...starts].join("");
}"""


def wait_for_network_idle(page):
    """Wait until nothing has loaded for 300 ms. Playwright's "networkidle" can fail to fire."""
    previous_count = None
    while previous_count != (count := page.evaluate(_RESOURCE_COUNT)):
        previous_count = count
        page.wait_for_timeout(300)


def get_gzipped_size(response):
    """Return what a compressing host would send. Fonts and PNGs are already compressed."""
    body = response.body()
    return min(len(body), len(gzip.compress(body, compresslevel=6)))


def find_serious_violations(page):
    options = {"resultTypes": ["violations"], "runOnly": ["wcag2a", "wcag2aa", "wcag21aa"]}
    return [
        (violation["id"], [node["html"][:120] for node in violation["nodes"][:3]])
        for violation in Axe().run(page, options=options).response["violations"]
        if violation["impact"] in ("serious", "critical")
    ]
