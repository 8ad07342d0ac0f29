import re
import shutil
import subprocess
import sys
import zipfile

from helpers import ROOT, fields, jsonl, parsed

# Runs the command from the unpacked wheel, where importing the [torch] extra fails.
WITHOUT_EXTRA = """
import sys
sys.modules.update(dict.fromkeys(["torch", "transformers", "onnx", "huggingface_hub"]))
sys.path.insert(0, sys.argv.pop(1))
from earmark.cli import commands
assert commands.__file__.startswith(sys.path[0])
commands.main()
"""


def test_the_wheel_is_small_and_runs_without_torch(tmp_path):
    ignored = shutil.ignore_patterns(".*", "build", "dist", "*.egg-info", "__pycache__", "venv")
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=ignored)
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, source]
    subprocess.run(build, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stat().st_size <= 35_000_000
    with zipfile.ZipFile(wheel) as archive:
        assert all(name.startswith("earmark") for name in archive.namelist())
        archive.extractall(tmp_path / "site")

    def earmark(*arguments, stdin=b""):
        command = [sys.executable, "-I", "-c", WITHOUT_EXTRA, tmp_path / "site", *arguments]
        return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, check=True).stdout

    assert b"person" in earmark("demo", "--pause", "0")
    assert parsed(earmark("enrich", "-", stdin=jsonl([fields("hello")])))[0]["text"] == "hello"
    labelled = jsonl([fields("hello", truth={"text": "hello"})])
    earmark("evaluate", "-", "--report", tmp_path / "report.html", stdin=labelled)
    assert "WER" in (tmp_path / "report.html").read_text()


def test_the_manuals_python_example_prints_what_it_says(capsys):
    manual = (ROOT / "docs/usage.md").read_text()
    code, printed = re.search(r"```python\n(.*?)```\s*```\n(.*?)```", manual, re.S).groups()
    exec(code, {})
    assert capsys.readouterr().out == printed


def test_imports_point_up_the_layers():
    layers = ["schemas", "client", "pipeline", "evaluation", "training", "workers", "cli"]
    for height, layer in enumerate(layers):
        source = "".join(path.read_text() for path in (ROOT / layer).rglob("*.py"))
        assert set(re.findall(r"from earmark\.(\w+)", source)) <= set(layers[: height + 1])
        if layer in ("schemas", "pipeline"):
            assert not re.search(r"(from|import) (kafka|aiokafka|faust)", source)
