"""deploy/, as far as it can be checked with no Docker and no cluster."""

import json
import re
import shutil
import subprocess

import kubernetes_validate
import pytest
import typer
import yaml
from helpers import ROOT, need

from earmark.cli.commands import app
from earmark.workers.health import Health
from earmark.workers.metrics import Metrics

DEPLOY = ROOT / "deploy"
RULES, DASHBOARD = DEPLOY / "prometheus/worker.rules.yml", DEPLOY / "grafana/earmark.json"
ALERTS = re.findall(r"alert: (\w+)", RULES.read_text())

HEALTHY = {
    "ready": "1x60",
    "stalled_seconds": "1x60",
    "lag_records": "50x60",
    'latency_seconds_bucket{le="1"}': "0+100x60",
    'latency_seconds_bucket{le="5"}': "0+100x60",
    'latency_seconds_bucket{le="+Inf"}': "0+100x60",
    "dead_letters_total": "3x60",
    "rebalances_total": "1+0.1x60",
    "state_gaps_total": "0x60",
    "state_bytes": "10x60",
    "state_limit_bytes": "100x60",
}
FAULTS = [
    ("EarmarkDown", {"ready": "1x50 0x9"}),
    ("EarmarkStalled", {"stalled_seconds": "1x50 0+60x9"}),
    ("EarmarkLagging", {"lag_records": "50x50 5000x9"}),
    ("EarmarkSlow", {'latency_seconds_bucket{le="1"}': "0+90x60"}),
    ("EarmarkDeadLetters", {"dead_letters_total": "3x55 4x4"}),
    ("EarmarkRebalancing", {"rebalances_total": "0+3x60"}),
    ("EarmarkStateGap", {"state_gaps_total": "0x50 1x9"}),
    ("EarmarkStateGap", {"state_gaps_total": "_x50 1x10"}),
    ("EarmarkStateFull", {"state_bytes": "90x60"}),
]


@pytest.fixture
def promtool():
    need([] if shutil.which("promtool") else ["promtool"])
    return lambda *arguments: subprocess.run(["promtool", *arguments], check=True)


def test_each_alert_fires_on_its_own_fault_and_has_its_remedy(promtool, tmp_path):
    def case(alerts, changed):
        series = [{"series": f"earmark_{k}", "values": v} for k, v in (HEALTHY | changed).items()]
        firing = [{"labels": f'{{alertname="{name}"}}', "value": 1} for name in alerts]
        expression = 'count by (alertname) (ALERTS{alertstate="firing"})'
        check = {"expr": expression, "eval_time": "1h", "exp_samples": firing}
        return {"interval": "1m", "input_series": series, "promql_expr_test": [check]}

    tests = [case([], {}), *(case([alert], changed) for alert, changed in FAULTS)]
    (tmp_path / "test.yml").write_text(yaml.dump({"rule_files": [str(RULES)], "tests": tests}))
    promtool("test", "rules", tmp_path / "test.yml")
    promtool("check", "config", DEPLOY / "prometheus/prometheus.yml")
    assert set(ALERTS) == {alert for alert, _ in FAULTS}
    page = (ROOT / "docs/operations.md").read_text()
    for rules in DEPLOY.glob("prometheus/*.rules.yml"):
        assert all(name in page for name in re.findall(r"alert: (\w+)", rules.read_text()))


def test_the_dashboards_queries_are_valid(promtool, tmp_path):
    panels = json.loads(DASHBOARD.read_text().replace("$__rate_interval", "1m"))["panels"]
    queries = [target["expr"] for panel in panels for target in panel["targets"]]
    rules = [{"record": f"query{number}", "expr": each} for number, each in enumerate(queries)]
    (tmp_path / "rules.yml").write_text(yaml.dump({"groups": [{"name": "g", "rules": rules}]}))
    promtool("check", "rules", tmp_path / "rules.yml")


def test_rules_and_dashboard_use_only_metrics_that_a_worker_has():
    exported = {family.name for family in Metrics(Health(1), "", "").registry.collect()}
    names = re.findall(r"earmark_(?!feedback)\w+", RULES.read_text() + DASHBOARD.read_text())
    assert {re.sub("_(total|bucket|sum|count)$", "", name) for name in names} <= exported


def test_only_variables_that_the_worker_reads_are_set():
    options = typer.main.get_command(app).commands["worker"].params
    texts = [path.read_text() for path in DEPLOY.rglob("*") if path.is_file()]
    assert set(re.findall(r"EARMARK_\w+", "".join(texts))) <= {each.envvar for each in options}


def test_the_manifests_fit_their_schemas():
    for resource in yaml.safe_load_all((DEPLOY / "kubernetes/base/worker.yaml").read_text()):
        kubernetes_validate.validate(resource, kubernetes_validate.utils.latest_version(), True)
