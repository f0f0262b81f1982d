# RUN: %python %s
"""Names and messages that look like markup or commands stay plain text."""

import json
import os
import subprocess
import urllib.parse
import xml.etree.ElementTree
from pathlib import Path

NAMES = [
    b"a b'c",
    b'd"e',
    b"f\n::error::g",
    b"h%0A,i",
    b"<script>j",
    b"`touch ran`$(touch ran)",
    b"caf\xe9\x1b[31m",
    b"[k](l)@m",
]
MESSAGE = b'"</script><b> %0A ::x:: `y` \xff {z}"'

os.mkdir("include")
for name in NAMES:
    Path(os.fsdecode(b"include/" + name + b".h")).write_bytes(b"#error " + MESSAGE + b"\n")
formats = ["text", "json", "sarif", "rdjson", "gitlab", "github", "junit", "markdown", "html"]
status = subprocess.run(
    ["hdrcheck", "include", *(f"--format={f}={f}" for f in formats)], check=False
).returncode
assert status == 1
out = {f: Path(f).read_text(encoding="utf-8") for f in formats}
wanted = sorted(f"include/{name.decode(errors='replace')}.h" for name in NAMES)

findings = json.loads(out["json"])["findings"]
assert sorted(f["location"]["file"] for f in findings) == wanted
for finding in findings:
    assert "</script><b> %0A" in finding["message"]
    done = subprocess.run(["sh", "-c", finding["reproduce"]], capture_output=True, check=False)
    assert done.returncode and b"::x::" in done.stderr, finding["reproduce"]
assert not Path("ran").exists()

results = json.loads(out["sarif"])["runs"][0]["results"]
uris = [r["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for r in results]
assert sorted(map(urllib.parse.unquote_to_bytes, uris)) == sorted(
    b"include/" + n + b".h" for n in NAMES
)
assert all("{{z}}" in r["message"]["text"] for r in results)
assert sorted(d["location"]["path"] for d in json.loads(out["rdjson"])["diagnostics"]) == wanted
assert sorted(i["location"]["path"] for i in json.loads(out["gitlab"])) == wanted

commands = [line for line in out["github"].splitlines() if line.startswith("::")]
files = [line.split("::")[1].split(",")[0].removeprefix("error file=") for line in commands]
assert sorted(urllib.parse.unquote(f).replace("\\x1b", "\x1b") for f in files) == wanted
assert not any(line.lstrip().startswith("::") for line in out["text"].splitlines())
assert "\x1b" not in out["text"]

cases = xml.etree.ElementTree.fromstring(out["junit"]).findall(".//testcase/failure")
assert len(cases) == len(NAMES) and all("</script><b>" in case.get("message") for case in cases)

assert "<b>" not in out["markdown"] and "`y`" not in out["markdown"]
assert "`` include/`touch ran`$(touch ran).h:1:2 ``" in out["markdown"]
assert out["html"].count("</script>") == 2 and "<b>" not in out["html"]

Path("many.h").write_text("".join(f"// hdrcheck: ignore[rule{i}]\n" for i in range(2000)))
comment = subprocess.run(
    ["hdrcheck", "many.h", "--format=markdown"], capture_output=True, check=False
).stdout
assert len(comment) < 65536 and b"more are left out" in comment
