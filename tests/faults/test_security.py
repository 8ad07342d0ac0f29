"""Every command and the client, against a broker that demands TLS, a login and ACLs."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import local_kafka
import pytest
import trustme
from helpers import EARMARK, event, fields, jsonl, run, wait_until
from kafka.admin import (
    ACL,
    ACLOperation,
    ACLPermissionType,
    ResourcePattern,
    ResourceType,
    ScramMechanism,
    UserScramCredentialUpsertion,
)
from kafka_site import Site

from earmark.client import ClusterError, Publisher, Security
from earmark.schemas import EarmarkError

PASSWORD, WRONG = "open-sesame", "open-barley"
PROPERTIES = """\
listeners=PLAINTEXT://{{host}}:{{port}},CONTROLLER://{{host}}:{{controller_port}},\
SSL://{mutual},SASL_SSL://{sasl}
listener.security.protocol.map=CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SSL:SSL,SASL_SSL:SASL_SSL
ssl.keystore.type=PEM
ssl.keystore.location={folder}/broker.pem
ssl.truststore.type=PEM
ssl.truststore.location={folder}/ca.pem
listener.name.ssl.ssl.client.auth=required
ssl.principal.mapping.rules=RULE:.*CN=([a-z]+).*/$1/,DEFAULT
sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-256,SCRAM-SHA-512
listener.name.sasl_ssl.plain.sasl.jaas.config=\
{module}.plain.PlainLoginModule required user_root="{password}" user_worker="{password}";
listener.name.sasl_ssl.scram-sha-256.sasl.jaas.config={module}.scram.ScramLoginModule required;
listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config={module}.scram.ScramLoginModule required;
authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
super.users=User:ANONYMOUS;User:root
"""


@pytest.fixture(scope="module")
def secured(kafka_tools, tmp_path_factory):
    """Its plain port is for the tests' own checks."""
    folder, ours, theirs = tmp_path_factory.mktemp("secured"), trustme.CA(), trustme.CA()
    for name, pem in {
        "ca": ours.cert_pem,
        "other-ca": theirs.cert_pem,
        "client": ours.issue_cert("a.test", common_name="root").private_key_and_cert_chain_pem,
        "stranger": theirs.issue_cert("a.test", common_name="root").private_key_and_cert_chain_pem,
    }.items():
        pem.write_to_path(folder / f"{name}.pem")
    broker = ours.issue_cert(local_kafka.HOST)
    # Java reads only PKCS 8 keys.
    convert = ["openssl", "pkcs8", "-topk8", "-nocrypt"]
    key = subprocess.check_output(convert, input=broker.private_key_pem.bytes())
    (folder / "broker.pem").write_bytes(key + broker.cert_chain_pems[0].bytes())
    (folder / "password").write_text(f"\ufeff{PASSWORD}\r\n", "utf-8")
    ports = [local_kafka.free_port() for _ in range(3)]
    plain, mutual, sasl = (f"{local_kafka.HOST}:{port}" for port in ports)
    found = SimpleNamespace(folder=folder, plain=plain, mutual=mutual, sasl=sasl)
    module = "org.apache.kafka.common.security"
    more = PROPERTIES.format(**vars(found), module=module, password=PASSWORD)
    with local_kafka.running_broker(folder, ports[0], more):
        with Site(plain, folder).admin() as admin:
            for mechanism in (ScramMechanism.SCRAM_SHA_256, ScramMechanism.SCRAM_SHA_512):
                for user in ("root", "worker"):
                    login = UserScramCredentialUpsertion(user, mechanism, PASSWORD)
                    admin.alter_user_scram_credentials([login])
        yield found


@pytest.fixture
def site(secured, tmp_path, monkeypatch):
    monkeypatch.chdir(secured.folder)
    with closing(Site(secured.plain, tmp_path)) as site:
        site.create_topics()
        yield site


def login(mechanism, user="root"):
    options = ["--tls-ca", "ca.pem", "--sasl-mechanism", mechanism, "--sasl-username", user]
    return [*options, "--sasl-password-file", "password"]


def allow(site, user, kind, name, *operations):
    pattern = ResourcePattern(kind, name)
    with site.admin() as admin:
        admin.create_acls(
            [
                ACL(f"User:{user}", "*", each, ACLPermissionType.ALLOW, pattern)
                for each in operations
            ]
        )


def test_workers_answer_by_each_kind_of_login_with_only_the_documented_acls(secured, site):
    topics, read, write = site.settings, ACLOperation.READ, ACLOperation.WRITE
    allow(site, "worker", ResourceType.GROUP, topics.group, read)
    allow(site, "worker", ResourceType.TOPIC, topics.input, read)
    allow(site, "worker", ResourceType.TOPIC, topics.output, write)
    allow(site, "worker", ResourceType.TOPIC, topics.dead_letter, write)
    allow(site, "worker", ResourceType.TOPIC, topics.changelog, read, write)
    mutual = ["--tls-ca", "ca.pem", "--tls-cert", "client.pem"]
    workers = [
        site.launch_worker("--broker", secured.mutual, *mutual),
        site.launch_worker("--broker", secured.sasl, *login("PLAIN", "worker")),
        site.launch_worker("--broker", secured.sasl, *login("scram-sha-512", "worker")),
    ]
    wait_until(lambda: all(each.assignments()[-1:] == [4] for each in workers), "an even share")
    at_broker = ["--broker", secured.sasl, *login("SCRAM-SHA-256")]
    events = jsonl(fields("hello", call=f"c{number}") for number in range(60))
    run("replay", "-", "--input", topics.input, *at_broker, stdin=events, check=True)
    site.wait_for_commits(60)
    assert all(worker.metric("outputs_total") for worker in workers)
    assert "sesame" not in site.logs()

    command = [*EARMARK, "tail", *at_broker, "--output", topics.output, "--from-start"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as tail:
        first = tail.stdout.readline()
        tail.kill()
    assert json.loads(first)["text"] == "hello"

    allow(site, "worker", ResourceType.GROUP, f"{topics.group}-redrive", read)
    allow(site, "worker", ResourceType.TOPIC, topics.dead_letter, read)
    allow(site, "worker", ResourceType.TOPIC, topics.input, write)
    site.send_raw([(b"c", b"{")])
    site.wait_for_commits(61)
    command = ["redrive", "--input", topics.input, "--dead-letter", topics.dead_letter]
    command += ["--group", topics.group, "--broker", secured.sasl, *login("PLAIN", "worker")]
    assert run(*command, check=True).stdout.count(b"\n") == 1


def test_the_demo_passes_its_login_to_its_worker(secured, site):
    shown = run("demo", "--pause", 0, "--broker", secured.sasl, *login("PLAIN"), check=True)
    assert b"[card_number]" in shown.stdout


def test_a_wrong_password_or_an_untrusted_certificate_ends_a_command_in_one_line(secured, site):
    cases = [
        (
            [*site.worker_arguments(), *login("SCRAM-SHA-512")[:-2]],
            "refused the username and password",
        ),
        (["evaluate", "--feedback", "labels", *login("PLAIN")[:-2]], "username and password"),
        (["tail", *login("PLAIN"), "--tls-ca", "other-ca.pem"], "certificate is not trusted"),
    ]
    environment = os.environ | {"EARMARK_SASL_PASSWORD": WRONG}
    for command, cause in cases:
        refused = run(*command, "--broker", secured.sasl, env=environment)
        (line,) = refused.stderr.decode().splitlines()
        assert (refused.returncode, refused.stdout) == (1, b"")
        assert cause in line
        assert "open-" not in line


def test_the_client_names_the_cause_of_each_refusal(secured, site):
    sasl = {"sasl_mechanism": "PLAIN", "sasl_username": "root", "sasl_password": PASSWORD}
    trusting, by_name = {"tls_ca": "ca.pem"}, secured.sasl.replace(local_kafka.HOST, "localhost")
    cases = [
        (secured.sasl, trusting | sasl | {"sasl_password": WRONG}, "username and password"),
        (secured.sasl, trusting | sasl | {"sasl_username": "worker"}, "no ACL"),
        (secured.sasl, sasl, "not trusted"),
        (by_name, trusting | sasl, "Hostname mismatch"),
        (secured.sasl, trusting, "--sasl-mechanism"),
        (secured.sasl, {}, "--tls"),
        (secured.mutual, trusting, "client certificate"),
        (secured.mutual, trusting | {"tls_cert": "stranger.pem"}, "client certificate"),
        (secured.mutual, trusting | sasl | {"tls_cert": "client.pem"}, "does not take SASL"),
        (secured.plain, trusting, "plain text"),
    ]

    def refusal(case):
        with pytest.raises(ClusterError, match=case[2]):
            Publisher(case[0], site.settings.input, security=Security(**case[1]))

    with ThreadPoolExecutor(len(cases)) as pool:
        list(pool.map(refusal, cases))


def test_the_client_reads_the_commands_variables_and_an_encrypted_key(secured, site, monkeypatch):
    encrypt = ["openssl", "pkey", "-in", "client.pem", "-out", "locked.pem", "-aes256"]
    subprocess.run([*encrypt, "-passout", f"pass:{PASSWORD}"], check=True)
    security = Security(tls_ca="ca.pem", tls_cert="client.pem", tls_key="locked.pem")
    for name, value in security.as_environment().items():
        monkeypatch.setenv(name, value)
    with pytest.raises(EarmarkError, match="the key's password"):
        Publisher(secured.mutual, site.settings.input)
    monkeypatch.setenv("EARMARK_TLS_KEY_PASSWORD_FILE", "password")
    with Publisher(secured.mutual, site.settings.input) as publisher:
        assert publisher.publish(event("hello")).result().offset == 0
    assert PASSWORD not in repr(Security.from_environment())


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"sasl_username": "root"}, "SASL needs"),
        ({"sasl_mechanism": "GSSAPI", "sasl_username": "a", "sasl_password": "b"}, "one of PLAIN"),
        ({"sasl_password_file": PASSWORD}, "cannot read --sasl-password-file: No such file"),
        ({"tls": False, "tls_ca": "ca.pem"}, "turned off"),
        ({"tls_key": "key.pem"}, "needs its certificate"),
        ({"tls_ca": "absent.pem"}, "absent.pem: No such file"),
        ({"tls_ca": __file__}, "must be PEM"),
    ],
)
def test_settings_that_cannot_work_are_refused(given, cause):
    with pytest.raises(EarmarkError, match=cause) as raised:
        Security.from_environment(**given).client_options()
    assert PASSWORD not in str(raised.value)
