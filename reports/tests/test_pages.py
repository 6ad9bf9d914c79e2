"""The pages in headless Chromium. Every test also fails on a console message or a network request."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from samples import HOSTILE, around, document, showcase, timed, write

from arm_compute_report.cli import main


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assert (
        main(["html", str(write(folder / "log.json", showcase())), "--output", str(folder / "report")]) == 0
    )
    for day in range(1, 29):
        times = {"NEON/Flat": 50, "NEON/Old": 90 if day < 5 else 900, "NEON/Small": 10 if day < 20 else 11}
        times |= {HOSTILE: 100 if day < 24 else 200}
        tests = {name: timed(around(time, day)) for name, time in times.items()}
        log = document(tests, {"started": f"2027-02-{day:02}T00:00:00Z"}, commit=f"day{day}'<b>")
        write(folder / "logs" / f"{day}.json", log)
    assert main(["history", "add", str(folder / "store"), str(folder / "logs")]) == 0
    options = ["--recent=15", "--compare-url=https://example.invalid/compare", f"--output={folder}/dashboard"]
    assert main(["history", "render", str(folder / "store"), *options]) == 0
    return folder


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "these tests need chromium on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, site):
    complaints = []

    def open_page(name, width=1280, scheme="light"):
        page = browser.new_page(viewport={"width": width, "height": 800}, color_scheme=scheme, offline=True)
        address = (site / name / "index.html").as_uri()
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda complaint: complaints.append(str(complaint)))
        page.on("request", lambda request: request.url == address or complaints.append(request.url))
        page.goto(address)
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert complaints == []


def cells(page, section, row=0):
    return page.locator(f"{section} .listing").last.locator("tbody tr").nth(row).locator("td")


def test_the_summary_leads_to_failures_and_their_replay_lines(visit):
    page = visit("report")
    expect(page.locator("h1")).to_have_text("3 cases failed")
    expect(cells(page, "#matrix")).to_have_text(["GEMM", "✓ 40", "1 of 1 failed", "1 skipped", "✓ 20"])
    cells(page, "#matrix").get_by_text("1 of 1 failed").click()
    expect(page.locator("#failures tbody tr")).to_have_count(1)
    expect(page.locator("#failures .replay")).to_have_text("validate --case=M7")


def test_filter_sort_and_paging(visit):
    page = visit("report")
    page.locator("#timings input").fill("gemm -openblas threads=2")
    expect(page.locator("#timings output")).to_have_text("20 of 62")
    expect(page.locator("#timings tbody tr")).to_have_count(15)
    page.locator("#timings .more").click()
    expect(page.locator("#timings tbody tr")).to_have_count(20)
    page.locator("#timings input").fill("")
    for first in ("10.0 µs", "5.00 ms"):  # by value, not by text
        page.locator("#timings th", has_text="Median").click()
        expect(cells(page, "#timings").nth(1)).to_contain_text(first)


def test_drill_down_to_layers_kernels_and_samples(visit):
    page = visit("report")
    page.locator("#timings").get_by_role("button", name="NEON/Net").press("Enter")
    detail = page.locator("#timings .detail")
    expect(detail.locator(".shares").first.locator("li")).to_have_text(["conv1600 µs75%", "pool1200 µs25%"])
    expect(detail).to_contain_text("conv1/gemm #2 12% imbalance")
    expect(detail).to_contain_text("unavailable: no permission")
    expect(detail.locator(".histogram path")).to_be_visible()
    cells(page, "#timings").first.click()
    expect(detail).to_have_count(0)


def test_peers_scaling_and_rooflines(visit):
    page = visit("report")
    expect(cells(page, "#peers")).to_contain_text(["NEON/GEMM", "OpenBLAS", "16.0 µs", "32.0 µs", "2.00×"])
    expect(cells(page, "#threads")).to_contain_text(["NEON/GEMM", "16.0 µs", "1.60×", "80%"])
    expect(page.locator("#roofline figcaption")).to_contain_text(["1 thread", "2 threads"])
    expect(page.locator("#roofline svg").first).to_contain_text("OpenBLAS")


def test_the_dashboard_lists_the_largest_recent_change_first(visit):
    page = visit("dashboard")
    expect(page.locator("#changes .name")).to_contain_text(["NEON/Odd", "NEON/Small"])
    expect(page.locator("#changes tbody tr")).to_have_count(2)
    link = cells(page, "#changes").get_by_role("link")
    expect(link).to_have_text("day23'<b>..day24'<b>")
    assert link.get_attribute("href") == "https://example.invalid/compare/day23%27%3Cb%3E...day24%27%3Cb%3E"


def test_a_trend_opens_into_a_chart_that_names_commits(visit):
    page = visit("dashboard")
    page.locator("#trends").get_by_role("button", name="NEON/Old").click()
    expect(page.locator(".detail dl")).to_contain_text("day4'<b>..day5'<b>")
    page.locator(".plot svg").hover(position={"x": 2, "y": 20})
    commit, time, _ = page.locator(".chart output").inner_text().split()
    assert (commit, float(time)) == ("day1'<b>:", pytest.approx(90, rel=0.02))


@pytest.mark.parametrize("name", ["report", "dashboard"])
def test_on_a_phone_in_the_dark_with_names_as_text(visit, name):
    page = visit(name, width=375, scheme="dark")
    page.locator("td button").first.click()
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(15, 18, 23)"
    assert HOSTILE in page.locator(".name").all_text_contents()
    expect(page.locator("img")).to_have_count(0)
