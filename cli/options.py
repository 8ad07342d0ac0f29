"""Every option, declared once as flag, environment variable and help text."""

from pathlib import Path
from typing import Annotated, Any

import typer

from earmark.schemas import Encoding
from earmark.schemas.locales import resolve_locale
from earmark.schemas.recognisers import Recogniser
from earmark.schemas.security import Mechanism


def _option(name: str, text: str, **more: Any) -> Any:
    variable = f"EARMARK_{name.partition('/')[0].upper().replace('-', '_')}"
    return typer.Option(f"--{name}", envvar=variable, help=text, **more)


def _secure(name: str, text: str, **more: Any) -> Any:
    return _option(name, text, rich_help_panel="Kafka's security", **more)


def _english(tag: str) -> str:
    try:
        return resolve_locale(tag)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None


LOOPBACK = "127.0.0.1"
_EXISTING_FILE = {"exists": True, "dir_okay": False, "metavar": "FILE"}
_BROKER = _option("broker", "Kafka's address; commas between several.", metavar="HOST:PORT")

Events = Annotated[
    typer.FileBinaryRead,
    typer.Argument(
        metavar="FILE",
        help="Hypothesis events, or one call as --from wrote it; - for standard input.",
    ),
]
Model = Annotated[
    Path | None, _option("model", "A model folder, in place of the bundled one.", metavar="DIR")
]
Lm = Annotated[
    str | None,
    _option("lm", "Rescore with this causal Hugging Face model or folder.", metavar="NAME"),
]
Types = Annotated[
    Path | None, _option("types", "A YAML file of entity types to add.", **_EXISTING_FILE)
]
Intents = Annotated[
    Path | None,
    _option("intents", "A YAML file of intents, in place of the model's.", **_EXISTING_FILE),
]
Catalog = Annotated[
    list[str] | None,
    _option("catalog", "A type's known values, as a list or CSV; repeatable.", metavar="TYPE=FILE"),
]
Timezone = Annotated[
    str | None,
    _option("timezone", "Where Kafka's timestamp stands in for `time`.", metavar="AREA/CITY"),
]
Explain = Annotated[bool, _option("explain", "Add the nearest spans that were rejected.")]
Device = Annotated[str, _option("device", "auto, cpu, cuda or cuda:N. auto takes a GPU if it can.")]
Threads = Annotated[
    int | None,
    _option("threads", "CPU threads for the model; by default up to 4.", min=1, max=1024),
]
BatchSize = Annotated[
    int | None,
    _option("batch-size", "The most events in a batch: 256, or 1,024 on a GPU.", min=1, max=4096),
]
From = Annotated[
    Recogniser,
    _option("from", "Whose format the input is in.", case_sensitive=False),
]
AgentChannel = Annotated[
    int | None,
    _option(
        "agent-channel",
        "With --from: the agent's channel or voice, from 0. "
        "By default it is the second channel, or the first voice.",
        min=0,
    ),
]
CallId = Annotated[
    str | None, _option("call-id", "With --from: the call's id; by default the file's name.")
]
CallTime = Annotated[
    str | None,
    _option("call-time", "With --from: when the call was, for relative dates.", metavar="RFC3339"),
]
Locale = Annotated[str, _option("locale", "For events that give none.", callback=_english)]
Broker = Annotated[str, _BROKER]
OptionalBroker = Annotated[str | None, _BROKER]
Input = Annotated[str, _option("input", "The topic of hypothesis events.")]
Output = Annotated[str, _option("output", "The topic of enriched events.")]
DeadLetter = Annotated[str, _option("dead-letter", "The topic that reports bad records.")]
Group = Annotated[str, _option("group", "The consumer group. Workers in one share the partitions.")]
OutputEncoding = Annotated[Encoding, _option("encoding", "How records are written.")]
Partials = Annotated[bool, _option("partials", "Answer partial results too.")]
CreateTopics = Annotated[bool, _option("create-topics", "Create any topic that is missing.")]
BatchWait = Annotated[
    float, _option("batch-wait", "Milliseconds to wait for a batch to fill.", min=0, max=10_000)
]
CallIdle = Annotated[
    float,
    _option("call-idle", "Minutes of record time before a silent call is closed.", min=0.01),
]
MaxState = Annotated[
    float,
    _option("max-state", "Megabytes of call state, past which the stalest calls close.", min=0.01),
]
StallTimeout = Annotated[
    float,
    _option(
        "stall-timeout",
        "Seconds without progress before /livez fails; /readyz fails after a tenth.",
        min=1,
    ),
]
MetricsHost = Annotated[str, _option("metrics-host", "The address to serve metrics on.")]
MetricsPort = Annotated[
    int, _option("metrics-port", "Its port; 0 takes a free one and logs it.", min=0, max=65_535)
]
Tls = Annotated[
    bool | None, _secure("tls/--no-tls", "Use TLS. Any other of these options implies it.")
]
TlsCa = Annotated[
    Path | None, _secure("tls-ca", "Trust this PEM authority, not the system's.", metavar="FILE")
]
TlsCert = Annotated[
    Path | None, _secure("tls-cert", "Our PEM certificate, for mutual TLS.", metavar="FILE")
]
TlsKey = Annotated[
    Path | None, _secure("tls-key", "Its key, if that is in another file.", metavar="FILE")
]
TlsKeyPasswordFile = Annotated[
    Path | None,
    _secure("tls-key-password-file", "Or set EARMARK_TLS_KEY_PASSWORD.", metavar="FILE"),
]
SaslMechanism = Annotated[
    Mechanism | None, _secure("sasl-mechanism", "Log in with SASL.", case_sensitive=False)
]
SaslUsername = Annotated[str | None, _secure("sasl-username", "The name to log in with.")]
SaslPasswordFile = Annotated[
    Path | None, _secure("sasl-password-file", "Or set EARMARK_SASL_PASSWORD.", metavar="FILE")
]
AllLetters = Annotated[bool, _option("all", "Include letters that an earlier redrive handled.")]
DryRun = Annotated[bool, _option("dry-run", "List the positions, and send nothing.")]
FromStart = Annotated[bool, _option("from-start", "Begin with the oldest event, not the next.")]
Calls = Annotated[
    list[str] | None, _option("call", "Show only this call; repeatable.", metavar="ID")
]
EntityTypes = Annotated[
    list[str] | None,
    _option("type", "Show only events with an entity of this type; repeatable.", metavar="TYPE"),
]
Pause = Annotated[float, _option("pause", "Seconds between turns.", min=0, max=60)]
Manual = Annotated[
    Path,
    typer.Argument(
        exists=True,
        dir_okay=False,
        help="JSON Lines: call_id, text and entities of each utterance.",
    ),
]
Recognised = Annotated[
    Path,
    typer.Argument(
        exists=True, dir_okay=False, metavar="ASR", help="The same calls' hypothesis events."
    ),
]
Out = Annotated[Path, _option("out", "The model folder to create.", metavar="DIR")]
Text = Annotated[
    Path | None, _option("text", "Plain transcripts, one utterance a line.", **_EXISTING_FILE)
]
Labelled = Annotated[
    Path | None, _option("events", "Labelled events as JSON Lines.", **_EXISTING_FILE)
]
Seed = Annotated[int, _option("seed", "Decides the held-out slice and the order of training.")]
Steps = Annotated[
    int | None, _option("steps", "Training steps; by default from the amount of data.", min=1)
]
