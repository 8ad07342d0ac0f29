import subprocess
import sys
from pathlib import Path

RUN = Path(__file__).parents[1] / "benchmarks" / "run.py"


def test_the_benchmarks_run_through_python_enrich_and_kafka(kafka_tools):
    command = [sys.executable, RUN, "--quick", "partials", "start", "latency"]
    report = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    _, _, *rows = report.partition("## Targets")[2].strip().splitlines()
    measured = {row.split(" | ")[0].removeprefix("| "): row.split(" | ")[1] for row in rows}
    assert measured.keys() == {
        "calls: a partial over a one-hypothesis final",
        "seconds to enrich's first answers",
        "p50 ms at half load",
        "p99 ms at half load",
        "calls at once on one core, at half load",
    }
    assert all(figure[0].isdigit() for figure in measured.values())
