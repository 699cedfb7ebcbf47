import html
import json
import os
import re
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefkit.evaluation import analyze
from corefkit.evaluation._markup import Mark, mark_up
from tests.evaluation.helpers import document, tokens

FLAGS = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
SCRIPT = "<script>document.title='ran'</script>"
PROBE = """<script>
const all = (selector) => [...document.querySelectorAll(selector)];
const shown = () => all("li").filter((item) => item.offsetParent).map((item) => item.dataset.kind);
const seen = { title: document.title, key: all(".text")[0].textContent, before: shown() };
all(".bar[value=extra_mention]")[0].click();
all("li:not([hidden]) button")[0].click();
seen.after = shown();
seen.coloured = all(".mention:not(.faded)").map((mention) => mention.textContent);
seen.chosen = all(".mention.chosen").map((mention) => mention.textContent);
document.body.textContent = JSON.stringify(seen);
</script>"""


def test_nested_and_crossing_marks():
    marks = [Mark(0, 3, {"id": "a"}, "1"), Mark(0, 1, {"id": '"'}), Mark(2, 4, {"id": "c"}, "2")]
    assert mark_up("<bcd", marks) == (
        '<span id="a"><span id="&quot;">&lt;</span>b<span id="c">c</span><sub>1</sub></span>'
        '<span id="c">d<sub>2</sub></span>'
    )


@given(st.text("ab<&> ", min_size=9, max_size=9), st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9))))
def test_marks_leave_the_text_as_it_is(text, spans):
    marked = mark_up(text, [Mark(start, end, {}) for start, end in spans])
    assert html.unescape(re.sub("</?span>", "", marked)) == text
    assert marked.count("<span>") == marked.count("</span>")


def test_the_report_in_a_browser(tmp_path):
    if not (browser := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium on the PATH")
    key = document(f"Ada Bo Cy {SCRIPT} Di", tokens([0, 1], [3, 4]), id=SCRIPT)
    page = tmp_path / "report.html"
    page.write_text(analyze(key, tokens([0, 1, 2])).to_html() + PROBE, "utf-8")
    command = [browser, *FLAGS.split(), "--disable-component-update", "--disable-sync"]
    command += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command += [f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom", page.as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    assert json.loads(html.unescape(re.search("<body>(.*)</body>", dom, re.DOTALL)[1])) == {
        "title": "Coreference error analysis",
        "key": f"Ada1 Bo1 Cy {SCRIPT}2 Di2",
        "before": ["extra_mention", "missing_entity"],
        "after": ["extra_mention"],
        "coloured": ["Cy1"],
        "chosen": ["Cy1"],
    }
