"""The client's files. A path without a file's ending is one of its pages, and gets `index.html`."""

import mimetypes
import re
from pathlib import PurePosixPath

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.staticfiles import StaticFiles

from .. import STATIC
from ..errors import NOT_FOUND, ServerError

MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
"""Stated here because on Windows `mimetypes` asks the registry, which often calls JavaScript plain text."""
for _suffix, _media_type in MEDIA_TYPES.items():
    mimetypes.add_type(_media_type, _suffix)

_NAMED_BY_HASH = re.compile(r"-[A-Z0-9]{8}\.")
_NOT_BUILT = "This copy of Schiri has no browser client. Build it with: node client/build.mjs"


async def page(request: Request) -> Response:
    path = request.path_params["path"]
    if path.partition("/")[0] in ("api", "ws"):
        raise ServerError(NOT_FOUND)
    file = path if PurePosixPath(path).suffix else "index.html"
    try:
        response = await StaticFiles(directory=STATIC, check_dir=False).get_response(file, request.scope)
    except HTTPException:
        if file == path:
            raise
        return PlainTextResponse(_NOT_BUILT, 503)
    is_lasting = _NAMED_BY_HASH.search(file)
    response.headers["Cache-Control"] = "public, max-age=31536000, immutable" if is_lasting else "no-cache"
    return response
