"""Tolerant access to parsed JSON, whose writers leave out empty arrays and turn strings into numbers."""

from typing import Any

from ..messages import UnreadableList

Node = dict[str, Any]


def children(node: Node, key: str) -> list[Node]:
    found = node.get(key) or []
    members = [found] if isinstance(found, dict) else found
    if not isinstance(members, list) or not all(isinstance(member, dict) for member in members):
        raise UnreadableList("bad-field", field=key)
    return members


def words(node: Node, *keys: str) -> str:
    """The first of these members that holds anything."""
    for key in keys:
        value = node.get(key)
        if isinstance(value, dict | list):
            raise UnreadableList("bad-field", field=key)
        if value is not None and value != "":
            return str(value).strip()
    return ""


def flag(node: Node, *keys: str) -> bool:
    return any(words(node, key).casefold() in ("true", "1") for key in keys)
