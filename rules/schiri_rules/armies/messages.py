"""What the readers tell a player, in German and English."""

import re
import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path

from schiri_events.values import Text, Value
from schiri_events.wording import Language

from .limits import MAX_BYTES, MEGABYTE

TEXTS = Path(__file__).parent / "texts"
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_LINE_NUMBER = re.compile(r"\d+(?::|$)")
_LONGEST_QUOTE = 80


@cache
def phrases(folder: Path, language: Language) -> dict[str, str]:
    files = (tomllib.loads(file.read_text("utf-8")) for file in sorted(folder.glob("*.toml")))
    return {key: texts[language] for file in files for key, texts in file.get("phrase", {}).items()}


def phrase(key: str, language: Language) -> str:
    return phrases(TEXTS, language)[f"list.{key}"]


def text(key: str, /, **args: Value) -> Text:
    """Strings among the arguments come from the file, so they are cut short and made printable."""
    return Text(
        f"list.{key}", {name: _quote(arg) if isinstance(arg, str) else arg for name, arg in args.items()}
    )


def _quote(words: str) -> str:
    shown = "".join(sign if sign.isprintable() else " " for sign in words.strip()[:_LONGEST_QUOTE])
    return shown + "…" * (len(words.strip()) > _LONGEST_QUOTE)


def say(message: Text, language: Language, label: Callable[[str], str] = str) -> str:
    """A tuple among the arguments holds keys, which `label` translates. `where` may start with a line."""

    def show(found: re.Match[str]) -> str:
        value = message.args[found[1]]
        if found[1] == "where" and _LINE_NUMBER.match(str(value)):
            return f"{phrase('line', language)} {value}"
        return ", ".join(label(str(key)) for key in value) if isinstance(value, tuple) else str(value)

    return _PLACEHOLDER.sub(show, phrases(TEXTS, language)[message.key])


class UnreadableList(ValueError):
    """The input is no list that Schiri can read. `text` names the cause."""

    def __init__(self, cause: str, /, **args: Value) -> None:
        self.text = text(cause, **args)
        super().__init__(self.message("en"))

    def message(self, language: Language) -> str:
        return say(self.text, language)

    @classmethod
    def too_large(cls) -> "UnreadableList":
        return cls("too-large", megabytes=MAX_BYTES // MEGABYTE)
