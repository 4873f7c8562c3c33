"""The review's web server, which only its owner's browser can use.

It listens on the loopback address. Every path begins with a secret, which keeps out the machine's
other users. The check of the host keeps out a web page whose own name leads to this address.
"""

import json
import secrets
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar
from urllib.parse import quote

import flask
from flask import request
from werkzeug.exceptions import HTTPException
from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from histnorm.formats import html
from histnorm.review import views
from histnorm.review.queue import Queue
from histnorm.review.session import Request, Session
from histnorm.support.errors import HistnormError
from histnorm.support.records import rebuild

ADDRESS = "127.0.0.1"

# The lines of a concordance that are sent. Proposals beyond that wait for the next round.
_MOST_LINES = 500
_LONGEST_REQUEST = 1 << 20
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}

Value = TypeVar("Value")


class Export(NamedTuple):
    name: str
    content: bytes | None
    """None if it has been saved under that name."""
    warning: str


@dataclass
class Review:
    """A session, and what can be done with it that needs the files or the models."""

    session: Session
    queue: Queue
    formats: Sequence[str]
    """Those that can be exported. The first is the default, and the empty one each file's own."""
    export: Callable[[str], Export]
    propose: Callable[[], dict[int, str]]
    """Retrains, and gives the forms that would change."""


class _Quiet(WSGIRequestHandler):
    def log(self, *message: Any) -> None:
        """The paths have the secret."""


def serve(review: Review, listening: int) -> tuple[BaseWSGIServer, str]:
    """A server on a socket's descriptor, and its URL. It answers once `serve_forever` is called."""
    secret = secrets.token_urlsafe(24)
    app = application(review, secret)
    server = make_server(ADDRESS, 0, app, True, request_handler=_Quiet, fd=listening)
    return server, f"http://{ADDRESS}:{server.port}/{secret}/"


def application(review: Review, secret: str) -> flask.Flask:
    app, session = flask.Flask(__name__, static_folder=None), review.session
    app.config |= {"TRUSTED_HOSTS": [ADDRESS, "localhost"], "MAX_CONTENT_LENGTH": _LONGEST_REQUEST}
    # Exporting and retraining are slow, so decisions go on beside them.
    deciding, working = threading.Lock(), threading.Lock()

    @app.before_request
    def admit() -> None:
        given = request.path.removeprefix("/").partition("/")[0]
        is_own_page = request.origin in (None, "null", request.host_url.removesuffix("/"))
        if not (secrets.compare_digest(given.encode(), secret.encode()) and is_own_page):
            flask.abort(403)

    @app.after_request
    def protect(response: flask.Response) -> flask.Response:
        response.headers.update(_HEADERS)
        return response

    @app.errorhandler(HTTPException)
    @app.errorhandler(HistnormError)
    def explain(error: Any) -> tuple[flask.Response, int]:
        if isinstance(error, HistnormError):
            return flask.jsonify(error=str(error)), 409
        return flask.jsonify(error=error.name), error.code

    def state() -> dict[str, Any]:
        since = request.args.get("since", session.version, int)
        return views.state_of(session, review.queue, _volume(session), since)

    @app.get("/<_>/")
    def page(_: str) -> bytes:
        with deciding:
            session.refresh()
            volumes = session.collection.volumes
            settings = state() | {
                "volume": _volume(session),
                "volumes": [
                    {"first": each[0].first, "name": each[0].document.name} for each in volumes
                ],
                "formats": review.formats,
                "file": session.log.path.name,
            }
            body = "".join(views.text_of(session, _volume(session)))
        head, tail = html.page(json.dumps(settings))
        return (head + body + tail).encode(errors="backslashreplace")

    @app.get("/<_>/changes")
    def changes(_: str) -> dict[str, Any]:
        with deciding:
            session.refresh()
            return {} if request.args.get("since") == str(session.version) else state()

    @app.post("/<_>/decide")
    def decide(_: str) -> dict[str, Any]:
        with deciding:
            session.refresh()
            session.decide(_body(list[Request]))
            return state()

    @app.post("/<_>/apply")
    def apply(_: str) -> dict[str, Any]:
        """Proposals, which never replace a decision that was made in the meantime."""
        with deciding:
            session.refresh()
            decided = set(session.decided.nonzero()[0].tolist())
            session.decide([each for each in _body(list[Request]) if each.token not in decided])
            return state()

    @app.post("/<_>/undo")
    def undo(_: str) -> dict[str, Any]:
        _body(list[Request])
        with deciding:
            session.refresh()
            undone, token = session.undo()
            return state() | {
                "undone": [f"{d.original} → {d.form}" for d in undone],
                "token": token,
            }

    @app.post("/<_>/concordance")
    def concordance(_: str) -> dict[str, Any]:
        wanted = _body(Request)
        with deciding:
            tokens, exempt = session.affected(wanted)
            lines = views.concordance(session, tokens[:_MOST_LINES], 1 + wanted.pair)
        return {"total": len(tokens), "lines": lines, "exempt": exempt}

    @app.post("/<_>/learn")
    def learn(_: str) -> dict[str, Any]:
        _body(list[Request])
        with working:
            forms = review.propose()
        with deciding:
            tokens = [token for token in forms if not session.decided[token]]
            lines = views.concordance(session, tokens[:_MOST_LINES])
        return {
            "total": len(tokens),
            "lines": [each | {"form": forms[each["token"]]} for each in lines],
        }

    @app.post("/<_>/export")
    def export(_: str) -> Any:
        if (wanted := _body(str)) not in review.formats:
            flask.abort(400)
        with working:
            name, content, warning = review.export(wanted)
        headers = {
            "Content-Type": "application/octet-stream",
            "X-Name": quote(name, errors="replace"),
            "X-Warning": quote(warning, errors="replace"),
        }
        return content or b"", 204 if content is None else 200, headers

    return app


def _volume(session: Session) -> int:
    if not 0 <= (volume := request.args.get("volume", 0, int)) < len(session.collection.volumes):
        flask.abort(404)
    return volume


def _body(kind: type[Value]) -> Value:
    """It must be sent as JSON, which a form on another site cannot do."""
    try:
        return rebuild(kind, request.get_json())
    except (ValueError, TypeError, LookupError):
        flask.abort(400)
