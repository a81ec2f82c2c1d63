"""Tests the HTML report in headless Chromium, as a reader uses it.

Usage: try_report.py CREQLINT [unittest's arguments]
"""

import json
import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from pathlib import Path
from typing import Any, ClassVar

from browser import resize, start_browser
from report_project import LONG_NEED_LINES, MARKUP, NAME, is_contradicted, write_project
from selenium.webdriver.chrome.webdriver import WebDriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.select import Select

NEEDS = 130
VIEWS = ["overview", "requirements", "findings", "coverage", "need=CREQ_0", "need=CREQ_5", "search&q=run"]


class ReportTest(unittest.TestCase):
    creqlint: ClassVar[Path]
    root: ClassVar[Path]
    browser: ClassVar[WebDriver]

    @classmethod
    def setUpClass(cls) -> None:
        cls.root = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        write_project(cls.root, NEEDS)
        cls.run_creqlint("review", "CREQ_1", "CREQ_4", "--reason", "Read with the code")
        document = cls.root / "d000000.rst"
        document.write_text(document.read_text().replace("The run_4 function shall", "The run_4 function must"))
        cls.run_creqlint("check", "--format", "html", "--output", "report.html")
        cls.browser = cls.enterClassContext(start_browser())

    @classmethod
    def run_creqlint(cls, *arguments: str) -> str:
        run = subprocess.run([cls.creqlint, *arguments], cwd=cls.root, capture_output=True, text=True, check=False)
        assert run.returncode in (0, 1), run.stderr
        return run.stdout

    def setUp(self) -> None:
        resize(self.browser, 1280, 900)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.execute("getLog", {"type": "browser"})["value"], [])

    def load(self, address: str) -> None:
        """As in a new tab."""
        self.browser.get("about:blank")
        self.browser.get(f"{(self.root / 'report.html').as_uri()}#{address}")

    def script(self, code: str, *arguments: object) -> Any:
        return self.browser.execute_script(code, *arguments)

    def find(self, selector: str) -> WebElement:
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector: str) -> list[str]:
        return list(self.script("return [...document.querySelectorAll(arguments[0])].map(e => e.innerText)", selector))

    def click(self, selector: str) -> None:
        self.script("arguments[0].scrollIntoView({block: 'center'})", self.find(selector))
        self.find(selector).click()

    def choose(self, key: str, value: str) -> None:
        Select(self.find(f"#filter-{key}")).select_by_value(value)

    def listed(self) -> int:
        """How many rows the list has, once all are drawn."""
        self.script("const more = document.querySelector('.more'); while (more && !more.hidden) more.click()")
        return int(self.script("return document.querySelectorAll('.rows > *').length"))

    def row_ids(self) -> list[str]:
        return self.texts(".requirements tbody th .id")

    # History and addresses

    def test_back_retraces_links_and_keeps_the_filter_and_the_place(self) -> None:
        self.load("requirements")
        self.choose("grounding", "confirmed")
        rows = self.row_ids()
        self.click("tbody th a[href='#need=CREQ_44']")
        self.click("[aria-label=Links] a[href='#need=CREQ_45']")
        self.assertEqual(self.texts("#view h2 .id"), ["CREQ_45"])
        self.browser.back()
        self.assertEqual(self.texts("#view h2 .id"), ["CREQ_44"])
        self.browser.back()
        self.assertEqual((self.row_ids(), self.find("#filter-grounding").get_attribute("value")), (rows, "confirmed"))
        self.assertEqual(self.browser.switch_to.active_element.text, "CREQ_44")
        self.assertTrue(0 < self.script("return document.activeElement.getBoundingClientRect().top") < 900)
        self.browser.forward()
        self.assertEqual(self.texts("#view h2 .id"), ["CREQ_44"])

    def test_a_copied_address_shows_the_same(self) -> None:
        self.load("need=CREQ_3")
        self.click("nav a[data-view=requirements]")
        self.choose("tests", "not run")
        self.find("#search").send_keys("run 1")
        for step in [None, ".requirements tbody th a"]:
            if step:
                self.click(step)
            shown = self.texts("main")
            self.load(self.browser.current_url.split("#")[1])
            self.assertEqual(self.texts("main"), shown)
        self.assertRegex(self.browser.title, f"^CREQ_[0-9]+ · {NAME}$")

    def test_a_filter_applies_after_leaving_and_coming_back(self) -> None:
        self.load("requirements")
        self.choose("tests", "failed")
        rows = self.row_ids()
        self.assertLess(len(rows), 20)
        self.browser.get("about:blank")
        self.browser.back()
        self.assertEqual((self.row_ids(), self.find("#filter-tests").get_attribute("value")), (rows, "failed"))
        self.click("nav a[data-view=coverage]")
        self.click("nav a[data-view=requirements]")
        self.assertEqual(self.row_ids(), rows)

    def test_an_address_that_names_nothing_says_so(self) -> None:
        for address, words in [("need=CREQ_GONE", "no such need"), ("requirements&tests=%", "No need matches")]:
            self.load(address)
            self.assertIn(words, self.find(".notice").text)
        self.load("nowhere")
        self.assertTrue(self.find("#summary").is_displayed())

    # Counts

    def assert_links_list_what_they_count(self, selector: str) -> None:
        counted = "[link.getAttribute('href'), (link.querySelector('[data-count]') ?? link).textContent]"
        links = self.script(f"return [...document.querySelectorAll(arguments[0])].map(link => {counted})", selector)
        self.assertGreater(len(links), 5)
        for address, count in links:
            self.script("location.hash = arguments[0]", address)
            self.assertEqual(self.listed(), int(count.replace(",", "")), address)

    def test_every_count_of_the_overview_and_the_coverage_leads_to_that_many_rows(self) -> None:
        self.load("overview")
        self.assert_links_list_what_they_count("#summary a:has([data-count])")
        self.load("coverage")
        self.assert_links_list_what_they_count(".coverage td a")

    def test_the_overview_agrees_with_the_other_formats(self) -> None:
        report = json.loads(self.run_creqlint("check", "--format", "json"))
        matrix = json.loads(self.run_creqlint("matrix", "--format", "json"))["needs"]
        expected = Counter(f"#findings&rule={it['rule']}&severity={it['severity']}" for it in report["diagnostics"])
        expected.update(f"#findings&severity={it['severity']}" for it in report["diagnostics"])
        for facet, key in [("tests", "test_result"), *((key, key) for key in ["grounding", "verified", "review"])]:
            expected.update(f"#requirements&{facet}={(need[key] or 'none').replace(' ', '+')}" for need in matrix)
        self.assertGreater(len(expected), 18)
        self.load("overview")
        for address, count in expected.items():
            self.assertEqual(self.texts(f"#summary a[href='{address}'] [data-count]"), [f"{count:,}"], address)

    def test_a_row_has_the_severity_of_its_findings(self) -> None:
        diagnostics = json.loads(self.run_creqlint("check", "--format", "json"))["diagnostics"]
        self.load("requirements")
        self.listed()
        tones = "[...row.querySelectorAll('[data-label=Findings] .badge')].map(badge => badge.classList[1])"
        rows = f"[...document.querySelectorAll('.rows > tr')].map(row => [row.querySelector('.id').text, {tones}])"
        shown = dict(self.script(f"return {rows}"))
        self.assertEqual(len(shown), NEEDS)
        for need, tones_shown in shown.items():
            severities = sorted({it["severity"] for it in diagnostics if it["need_id"] == need})
            self.assertEqual(sorted(tones_shown), severities or ["quiet"], need)

    def test_coverage_tells_confirmed_functions_from_contradicted_ones(self) -> None:
        self.load("coverage&q=m0.py")
        self.click(".coverage summary")
        contradicted = [f"run_{number}" for number in range(50) if is_contradicted(number)]
        confirmed = [f"run_{number}" for number in range(50) if not is_contradicted(number)]
        self.assertEqual(self.texts(".coverage details code"), [", ".join(confirmed), ", ".join(contradicted)])

    # Finding things

    def test_needs_can_be_filtered_by_having_a_test(self) -> None:
        self.load("requirements")
        self.choose("tests", "any")
        self.assertEqual(set(self.row_ids()), {f"CREQ_{number}" for number in range(NEEDS) if number % 3})
        self.assertEqual(self.browser.switch_to.active_element.get_attribute("id"), "filter-tests")

    def test_a_search_finds_a_rule_and_puts_an_exact_id_first(self) -> None:
        self.load("overview")
        self.find("body").send_keys("/trace.test_failed")
        self.assertEqual(set(self.texts(".rows .item > p:first-child > code")), {"trace.test_failed"})
        self.load("overview")
        self.find("#search").send_keys("creq_17")
        self.assertEqual(self.row_ids()[0], "CREQ_17")
        self.browser.back()
        self.assertTrue(self.find("#summary").is_displayed())

    def test_a_search_says_when_the_filter_hides_its_match(self) -> None:
        self.load("requirements&grounding=contradicted")
        self.find("#search").send_keys("run_129")
        self.assertIn("The filter hides 1 need", self.find(".notice").text)
        self.click(".notice a")
        self.assertEqual(self.row_ids(), ["CREQ_129"])

    def test_focus_moves_to_the_first_new_row_after_more(self) -> None:
        self.load("requirements")
        self.find(".more").send_keys(Keys.ENTER)
        self.assertEqual(self.script("return document.activeElement.sectionRowIndex"), 100)

    # What is shown

    def test_a_need_is_shown_whole_with_its_claims_tests_axes_and_review(self) -> None:
        self.load("need=CREQ_2")
        self.assertIn(f"Remark {LONG_NEED_LINES - 1}.", self.find("[aria-label='As written']").text)
        for need, part, words in [
            (10, "Claims", "contradicted error Late"),
            (5, "Tests", "still turning"),
            (5, "Axes", "score 3 of 3"),
            (1, "Review", "Read with the code"),
            (4, "Review", "function must"),
        ]:
            self.load(f"need=CREQ_{need}")
            self.assertIn(words, self.find(f"[aria-label={part}]").text)

    def test_users_text_stays_text(self) -> None:
        self.load("need=CREQ_0")
        self.assertIn(MARKUP, self.find("#view h2").text)
        self.assertEqual((self.texts("img"), self.texts("h1")), ([], [NAME]))

    def test_a_narrow_screen_cuts_nothing_off(self) -> None:
        resize(self.browser, 360, 740)
        shown = "[...document.querySelectorAll('main :not(.unseen), nav a')].filter(it => it.checkVisibility())"
        for view in VIEWS:
            self.load(view)
            self.assertLessEqual(self.script("return document.documentElement.scrollWidth"), 360, view)
            cut = "it.clientWidth && it.scrollWidth > it.clientWidth + 1 && it.tagName !== 'SELECT'"
            self.assertEqual(self.script(f"return {shown}.filter(it => {cut}).map(it => it.outerHTML)"), [], view)
            sizes = self.script(f"return {shown}.map(it => parseFloat(getComputedStyle(it).fontSize))")
            self.assertGreaterEqual(min(sizes), 12, view)
            self.assertEqual(self.script(f"return {shown}.filter(it => it.matches('nav a')).length"), 4, view)

    def test_print_names_the_result_and_the_filter_and_has_every_row(self) -> None:
        self.load("requirements&grounding=confirmed&q=run")
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.setEmulatedMedia", {"media": ""})
        self.script("dispatchEvent(new Event('beforeprint'))")
        for words in [NAME, "Failed. Found", "Filtered by Grounding: confirmed; Search: “run”"]:
            self.assertIn(words, self.texts("body")[0])
        self.assertEqual(len(self.row_ids()), sum(not is_contradicted(number) for number in range(NEEDS)))

    def test_the_theme_can_be_switched(self) -> None:
        self.load("overview")
        before = self.find("body").value_of_css_property("background-color")
        self.click("#theme")
        self.assertNotEqual(self.find("body").value_of_css_property("background-color"), before)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    ReportTest.creqlint = Path(sys.argv.pop(1)).resolve()
    unittest.main()
