from schiri_rules.kernel.narration import namer, sentence

from schiri_events.reasons import Ruled
from schiri_events.values import Length
from schiri_rules.kernel.catalogue import catalogue


def test_namesakes_are_told_apart_by_number_and_by_their_players(evening):
    name_of = namer(evening(teams=True).history, None, catalogue(None, "en"))
    assert [name_of(key) for key in ("A1", "A2", "B1", "A", "Z9")] == [
        "Band 1 (Player 1 & Player 3)",
        "Band 2 (Player 1 & Player 3)",
        "Band 1 (Player 2 & Player 4)",
        "Player 1 & Player 3",
        None,
    ]


def test_a_players_name_is_never_read_as_a_placeholder():
    told = sentence(
        Ruled("kernel.close", True, {"winners": ("A",)}), catalogue(None, "en"), lambda _: "{verdict}"
    )
    assert told == "The game is ended by agreement; {verdict} wins."


def test_the_smallest_step_past_a_limit_shows():
    german = catalogue(None, "de")
    assert [german.show(Length(length), lambda _: None) for length in (2032, 2033)] == ["8″", "8,004″"]
