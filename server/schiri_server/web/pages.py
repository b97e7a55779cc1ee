"""The client's files. Any other path is one of its pages, and gets `index.html`."""

import re
from functools import lru_cache
from pathlib import Path

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from .. import STATIC
from ..errors import NOT_FOUND, ServerError
from .http import Resource

# Not the `mimetypes` module: on Windows it asks the registry, which often calls JavaScript plain text.
MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".map": "application/json",
    ".jsonl": "application/x-ndjson",
    ".webmanifest": "application/manifest+json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".ico": "image/x-icon",
    ".woff2": "font/woff2",
    ".txt": "text/plain",
}
_FILE = re.compile(r"([\w-]+/)*[\w-]+(\.[\w-]+)+", re.ASCII)
_NAMED_BY_HASH = re.compile(r"-[A-Z0-9]{8}\.")
_NOT_BUILT = "This copy of Schiri has no browser client. Build it with: node client/build.mjs"


@lru_cache(maxsize=256)
def _resource(file: Path, changed: int) -> Resource:
    caching = "public, max-age=31536000, immutable" if _NAMED_BY_HASH.search(file.name) else "no-cache"
    return Resource(file.read_bytes(), MEDIA_TYPES[file.suffix], caching)


async def page(request: Request) -> Response:
    path = request.path_params["path"]
    names_a_file = Path(path).suffix in MEDIA_TYPES
    if path.partition("/")[0] in ("api", "ws") or (names_a_file and not _FILE.fullmatch(path)):
        raise ServerError(NOT_FOUND)
    file = STATIC / (path if names_a_file else "index.html")
    try:
        return _resource(file, file.stat().st_mtime_ns).reply(request)
    except OSError:
        if names_a_file:
            raise ServerError(NOT_FOUND) from None
        return PlainTextResponse(_NOT_BUILT, 503)
