"""The HTTP port for Prometheus and for probes. It serves counts, never a call's data."""

from collections.abc import Callable, Iterable, Mapping
from socket import AF_INET, AF_INET6
from threading import Thread
from wsgiref.simple_server import WSGIRequestHandler
from wsgiref.types import StartResponse, WSGIEnvironment

from prometheus_client import CollectorRegistry, make_wsgi_app
from prometheus_client.exposition import ThreadingWSGIServer

from earmark.schemas import EarmarkError


class _Handler(WSGIRequestHandler):
    timeout = 10

    def log_message(self, *_: object) -> None:
        pass


class _Server(ThreadingWSGIServer):
    def __init__(self, host: str, port: int) -> None:
        self.address_family = AF_INET6 if ":" in host else AF_INET
        super().__init__((host, port), _Handler)

    def handle_error(self, *_: object) -> None:
        """A client that hangs up is not worth a traceback."""


def serve_metrics(
    registry: CollectorRegistry,
    host: str,
    port: int,
    probes: Mapping[str, Callable[[], bool]] | None = None,
) -> str:
    """Serves /metrics and each probe's path until the process ends. Returns the metrics' URL."""
    metrics = make_wsgi_app(registry)

    def route(environ: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        if path == "/metrics":
            return list(metrics(environ, respond))
        status = "404 Not Found"
        if probes and path in probes:
            status = "200 OK" if probes[path]() else "503 Service Unavailable"
        respond(status, [("Content-Type", "text/plain")])
        return [f"{status}\n".encode()]

    shown = f"[{host}]" if ":" in host else host
    try:
        server = _Server(host, port)
    except OSError as error:
        raise EarmarkError(f"cannot serve metrics at {shown}:{port}: {error.strerror}") from None
    server.set_app(route)
    Thread(target=server.serve_forever, args=[None], name="metrics", daemon=True).start()
    return f"http://{shown}:{server.server_port}/metrics"
