"""The derivation that `docs/record-format.md` gives, written out a second time from that page."""

import re
from collections import Counter
from hashlib import sha256
from pathlib import Path

import pytest

from schiri_events import dice

PAGE = Path(__file__).parents[2] / "docs" / "record-format.md"


def h(text):
    return sha256(text.encode("utf-8"))


def test_the_documented_vector_follows_from_the_documented_steps():
    vector = dict(re.findall(r"^(\w[\w ]*?) += (.+)$", PAGE.read_text("utf-8"), re.MULTILINE))
    pool = h(h("0" * 64 + "first").hexdigest() + "zwölf").hexdigest()
    block = h(f"{vector['link']}:{pool}:0").digest()
    assert (vector["anchor"], vector["pool"], vector["block 0"]) == (
        h(vector["link"]).hexdigest(),
        pool,
        block.hex(),
    )
    assert dice.stir(dice.stir(dice.UNSTIRRED, "first"), "zwölf") == pool
    assert dice.link_before(vector["link"]) == vector["anchor"]
    for name, sides, count, limit in ("5 D6", 6, 5, 252), ("8 D20", 20, 8, 240):
        faces = [byte % sides + 1 for byte in block if byte < limit][:count]
        assert str(faces) == vector[name]
        assert list(dice.faces(vector["link"], pool, sides, count)) == faces


def test_each_link_hashes_to_the_one_before():
    chain = [dice.secret_link(b"key", 0, place) for place in range(dice.LINKS + 1)]
    assert [h(link).hexdigest() for link in chain[1:]] == list(chain[:-1])


def test_rejection_keeps_the_low_faces_from_being_favoured():
    # Without it, faces 1 to 56 of a D200 would come twice as often as the rest: 43.75%, not 28%.
    counts = Counter(face <= 56 for face in dice.faces("link", "pool", 200, 20_000))
    assert counts[True] / 20_000 == pytest.approx(0.28, abs=0.015)


def test_a_die_that_a_byte_cannot_hold_is_an_error():
    with pytest.raises(ValueError, match="256"):
        dice.faces("link", "pool", 360, 1)
