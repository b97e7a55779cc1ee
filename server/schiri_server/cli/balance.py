"""The results of many simulated games, as tables and charts."""

from rich.table import Table

from schiri_events.wording import Language
from schiri_rules.bots.balance import Balance, Share

from .console import console

BAR = 30
_GERMAN = {
    "{finished} of {games} games finished, in {actions} actions.": (
        "{finished} von {games} Spielen beendet, in {actions} Aktionen."
    ),
    "Endings: {endings}. Draws: {draws}.": "Spielenden: {endings}. Unentschieden: {draws}.",
    "Median length: {rounds:g} rounds.": "Median der Dauer: {rounds:g} Runden.",
    "wins": "Siege",
    "share": "Anteil",
    "95% interval": "95-%-Intervall",
    "side": "Seite",
    "zone": "Zone",
    "turn order": "Zugfolge",
    "rounds": "Runden",
    "games": "Spiele",
}


def _interval_chart(share: Share) -> str:
    low, rate, high = (round(part * BAR) for part in (share.low, share.wins / share.games, share.high))
    return "█" * low + "▓" * (rate - low) + "░" * (high - rate)


def show_balance(balance: Balance, language: Language) -> None:
    def say(english: str, **values: object) -> str:
        return (_GERMAN[english] if language == "de" else english).format(**values)

    counts = {"finished": balance.finished, "games": balance.games, "actions": balance.actions}
    console.print(say("{finished} of {games} games finished, in {actions} actions.", **counts))
    endings = ", ".join(f"{rule} {count}" for rule, count in balance.endings.items())
    console.print(
        say("Endings: {endings}. Draws: {draws}.", endings=endings, draws=balance.draws), end="\n\n"
    )
    wins = Table("", say("wins"), say("share"), say("95% interval"), "", box=None)
    groups = {"side": balance.by_side, "zone": balance.by_zone, "turn order": balance.by_turn_order}
    for group, shares in groups.items():
        for name, share in shares.items():
            rate, interval = f"{share.wins / share.games:.0%}", f"{share.low:.0%}–{share.high:.0%}"
            wins.add_row(
                f"{say(group)} {name}", f"{share.wins}/{share.games}", rate, interval, _interval_chart(share)
            )
    console.print(wins)
    console.print("\n" + say("Median length: {rounds:g} rounds.", rounds=balance.median_rounds))
    lengths = Table(say("rounds"), say("games"), "", box=None)
    for rounds, count in balance.rounds.items():
        lengths.add_row(str(rounds), str(count), "█" * round(BAR * count / max(balance.rounds.values())))
    console.print(lengths)
    for fault in balance.faults:
        console.print(fault, style="red")
