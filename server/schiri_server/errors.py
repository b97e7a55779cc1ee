"""What the server itself refuses, in both languages. What the rules refuse is a `Refusal`."""

from typing import NamedTuple

from schiri_events.store import Conflict, DiskFull, Locked, StoreError
from schiri_events.wording import Language


class Cause(NamedTuple):
    status: int
    error: str
    en: str
    de: str


class ServerError(Exception):
    def __init__(self, cause: Cause, **details: object) -> None:
        super().__init__(cause.en.format(**details))
        self.cause, self.details = cause, details

    def message(self, language: Language) -> str:
        return (self.cause.de if language == "de" else self.cause.en).format(**self.details)


MALFORMED = Cause(400, "malformed", "That cannot be read: {why}", "Das lässt sich nicht lesen: {why}")
NO_SUCH_LINE = Cause(
    400, "malformed", "This game has the lines 1 to {last}.", "Dieses Spiel hat die Zeilen 1 bis {last}."
)
BAD_RECORD = Cause(400, "bad-record", "Nothing was imported. {why}", "Es wurde nichts importiert. {why}")
BAD_PHOTO = Cause(
    400, "bad-photo", "A photo must be a JPEG, PNG or WebP file.", "Ein Foto muss JPEG, PNG oder WebP sein."
)
BAD_WEBHOOK = Cause(
    400,
    "bad-webhook",
    "A webhook needs an http or https address on a host that the operator allows. Allowed: {hosts}.",
    "Ein Webhook braucht eine http- oder https-Adresse bei einem Host, den der Betreiber erlaubt. "
    "Erlaubt: {hosts}.",
)
BAD_HOST = Cause(
    400,
    "bad-host",
    "This server does not answer to the name {host}. Start it with --public-url or --allowed-host.",
    "Dieser Server hört nicht auf den Namen {host}. Starte ihn mit --public-url oder --allowed-host.",
)
BAD_TOKEN = Cause(
    401,
    "bad-token",
    "This link is not valid here, or no longer. Ask for a new one.",
    "Dieser Link gilt hier nicht oder nicht mehr. Lass dir einen neuen geben.",
)
NEEDS_KEY = Cause(
    401,
    "needs-key",
    "Creating a game on this server takes its key. Ask whoever runs it.",
    "Für ein neues Spiel brauchst du den Schlüssel dieses Servers. Frag den Betreiber.",
)
FORBIDDEN = Cause(403, "forbidden", "Your link does not allow that.", "Mit deinem Link geht das nicht.")
BAD_ORIGIN = Cause(
    403,
    "bad-origin",
    "Pages of other sites may not use this server. Behind a proxy, start it with --public-url.",
    "Fremde Seiten dürfen diesen Server nicht nutzen. Hinter einem Proxy braucht er --public-url.",
)
NOT_FOUND = Cause(404, "not-found", "There is nothing here.", "Hier gibt es nichts.")
NO_SUCH_GAME = Cause(404, "not-found", "This server has no such game.", "Dieses Spiel gibt es hier nicht.")
UNKNOWN_SCENARIO = Cause(
    404,
    "unknown-scenario",
    "There is no scenario {name}. Known: {known}.",
    "Das Szenario {name} gibt es nicht. Bekannt sind: {known}.",
)
BAD_CODE = Cause(
    404,
    "bad-code",
    "No game with an open seat has this code.",
    "Zu diesem Code gibt es kein Spiel mit freiem Platz.",
)
WRONG_METHOD = Cause(
    405, "wrong-method", "This route does not take {method}.", "Diese Route kennt kein {method}."
)
TOO_SLOW = Cause(
    408,
    "too-slow",
    "That did not arrive within {seconds} seconds. Try again.",
    "Das kam nicht innerhalb von {seconds} Sekunden an. Versuch es noch einmal.",
)
EXISTS = Cause(
    409,
    "exists",
    "The game {game} is already on this server.",
    "Das Spiel {game} liegt schon auf diesem Server.",
)
NOT_OVER = Cause(409, "not-over", "This game is not over yet.", "Dieses Spiel ist noch nicht zu Ende.")
TOO_LARGE = Cause(413, "too-large", "That is larger than {size}.", "Das ist größer als {size}.")
TOO_FAST = Cause(
    429, "too-fast", "That was too much at once. Wait a moment.", "Das war zu viel auf einmal. Warte kurz."
)
TOO_MANY_GAMES = Cause(
    429, "too-many", "This server holds at most {most} games.", "Dieser Server fasst höchstens {most} Spiele."
)
TOO_MANY_LINES = Cause(
    429, "too-many", "A game has at most {most} lines.", "Ein Spiel hat höchstens {most} Zeilen."
)
TOO_MANY_PHOTOS = Cause(
    429, "too-many", "A game holds at most {most} photos.", "Ein Spiel fasst höchstens {most} Fotos."
)
TOO_MANY_LINKS = Cause(
    429,
    "too-many",
    "This game has used up its {most} links and changes of webhook.",
    "Dieses Spiel hat seine {most} Links und Webhook-Änderungen aufgebraucht.",
)
ERROR = Cause(
    500,
    "error",
    "Schiri made a mistake here, and its log says where. The game is safe.",
    "Hier hat Schiri einen Fehler gemacht, Näheres steht in seinem Log. Dem Spiel ist nichts passiert.",
)
STORAGE = Cause(
    503,
    "storage",
    "The server cannot use its database just now. Try again in a moment.",
    "Der Server kann seine Datenbank gerade nicht nutzen. Versuch es gleich noch einmal.",
)
DISK_FULL = Cause(
    503,
    "storage",
    "The server cannot save, because its disk is full. Make room there and try again.",
    "Der Server kann nicht speichern, weil seine Festplatte voll ist. Schaff dort Platz.",
)
DATABASE_LOCKED = Cause(
    503,
    "storage",
    "The server cannot save, because its database is locked. Try again in a moment.",
    "Der Server kann nicht speichern, weil seine Datenbank gesperrt ist. Versuch es gleich noch einmal.",
)
OUTPACED = Cause(
    503,
    "storage",
    "Another server changed this game first. Try again.",
    "Ein anderer Server hat dieses Spiel zuerst geändert. Versuch es noch einmal.",
)


def storage_error(failure: StoreError) -> ServerError:
    """For players: unlike the failure's own text, it names no host or path."""
    causes = {DiskFull: DISK_FULL, Locked: DATABASE_LOCKED, Conflict: OUTPACED}
    return ServerError(causes.get(type(failure), STORAGE))
