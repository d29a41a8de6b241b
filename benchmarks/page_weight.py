"""Weigh a page's first load, with an empty cache, on a phone-sized screen."""

from collections import Counter
from pathlib import Path

from playwright.sync_api import Browser, Response, Route

from bookbuild.export.chromium import launch_chromium, serve_directory
from support.browser import get_gzipped_size, wait_for_network_idle


def measure_first_load(browser: Browser, site: Path, path: str) -> str:
    responses: list[Response] = []
    outside: list[str] = []

    def reject_request(route: Route) -> None:
        outside.append(route.request.url)
        route.abort()

    with (
        serve_directory(site) as base,
        browser.new_page(viewport={"width": 360, "height": 740}) as page,
    ):
        page.route(lambda url: not url.startswith(base), reject_request)
        page.on("response", lambda response: responses.append(response))
        page.goto(base + path)
        wait_for_network_idle(page)
        if not responses[0].ok:
            raise SystemExit(f"{site} has no page {path}")
        sizes: Counter[str] = Counter()
        for response in responses:
            sizes[response.request.resource_type] += (
                get_gzipped_size(response) if response.ok else 0
            )

    lines = [f"{sizes.total() / 1000:,.0f} KB gzipped in {len(responses)} requests"]
    lines += [f"  {kind:<11}{size / 1000:7,.0f} KB" for kind, size in sizes.most_common()]
    lines += [f"  not fetched or counted: {url}" for url in outside]
    return "\n".join(lines)


def report_weights(path: str, sites: dict[str, Path]) -> None:
    with launch_chromium() as browser:
        for name, site in sites.items():
            print(f"{name}, {path}: {measure_first_load(browser, site, path)}")
