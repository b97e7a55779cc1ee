"""The kinds of picture that a challenge may carry."""


def media_type_of(picture: bytes) -> str | None:
    """JPEG, PNG or WebP, judged by the content. SVG is not allowed, since it can hold a script."""
    if picture.startswith(b"\xff\xd8\xff"):
        return "image/jpeg"
    if picture.startswith(b"\x89PNG\r\n\x1a\n"):
        return "image/png"
    if picture.startswith(b"RIFF") and picture[8:12] == b"WEBP":
        return "image/webp"
    return None
