# REQUIRES: chromium, slow
# RUN: %python %s
"""The HTML report, as a browser builds it."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path


def page(file, fragment=""):
    # Chromium has no sandbox for root, as whom CI runs.
    sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []
    command = [
        "chromium",
        "--headless",
        "--disable-gpu",
        "--disable-background-networking",
        *sandbox,
    ]
    command += [
        "--user-data-dir=profile",
        "--dump-dom",
        f"{Path(file).absolute().as_uri()}#{fragment}",
    ]
    dom = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout
    return dom[dom.index("<body>") : dom.index('<script id="data"')]


shutil.copytree(Path(os.environ["ROOT"], "corpus/reports/Inputs/project"), ".", dirs_exist_ok=True)
Path("include/<img src=x>.hpp").write_text("#error <img src=x>\n")
subprocess.run(
    ["hdrcheck", "include", "--format=html=report.html", "--", "-isystem", os.environ["MOCK_SYCL"]],
    check=False,
)

dom = page("report.html")
assert "Findings: 6 of 6" in dom
assert "<img" not in re.sub(r'"[^"]*"', "", dom) and "#error &lt;img src=x&gt;" in dom
assert dom.count('class="chain"') == 2
assert 'class="failed" title="include/b.hpp, TRACE: failed"' in dom
assert 'title="include/b.hpp, NDEBUG: passed"' in dom
assert 'title="include/d.hpp, TRACE: not reached"' in dom
assert "Findings: 1 of 6" in page("report.html", "rule=redefinition")
assert "Findings: 2 of 6" in page("report.html", "severity=note")
assert "Findings: 1 of 6" in page("report.html", "severity=error&path=c.hpp")

# The same page with the data of a large project shows a first part, and offers the rest.
text = Path("report.html").read_text()
packed = re.search(r'application/json">(.*)</script>', text)[1]
data = json.loads(packed)
data["matrix"] = [[f"h{i}.h", {"": "passed", f"M{i % 300}": "failed"}] for i in range(5000)]
data["report"]["findings"] *= 1000
Path("large.html").write_text(text.replace(packed, json.dumps(data).replace("<", "\\u003c")))
dom = page("large.html")
assert "Show more headers (4900 left)" in dom and "Show more findings (5900 left)" in dom
assert "h4999.h" in page("large.html", "path=h4999")
