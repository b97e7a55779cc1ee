"""What a handful of dice comes to. Rulings and odds both read dice through these functions."""

from collections.abc import Sequence

D6 = 6
NEVER = 10
"""A number needed that no roll reaches."""
LEAST_CASTING = 3
ARTILLERY = (2, 4, 6, 8, 10, None)
"""The artillery die, by the face of a D6. None is a misfire."""
SCATTER_HIT = 5
"""On a D6, this or more stands for the scatter die's hit."""


def succeeds(face: int, needed: int) -> bool:
    """Whether a die reaches the number needed. A 1 always fails."""
    return face > 1 and face >= needed


def successes(faces: Sequence[int], needed: int) -> int:
    return sum(succeeds(face, needed) for face in faces)


def follow_up(needed: int) -> int:
    """What a shot that needs 7 or more must roll after its 6."""
    return needed - 3


def d3(face: int) -> int:
    return (face + 1) // 2


def leadership_roll(faces: Sequence[int]) -> int:
    """The sum of the two lowest dice. Only the cold-blooded roll more than two."""
    return sum(sorted(faces)[:2])


def miscast(faces: Sequence[int]) -> bool:
    return faces.count(1) >= 2


def irresistible(faces: Sequence[int]) -> bool:
    return faces.count(D6) >= 2 and not miscast(faces)


def casts(faces: Sequence[int], value: int) -> bool:
    return irresistible(faces) or (not miscast(faces) and sum(faces) >= max(value, LEAST_CASTING))


def dispels(faces: Sequence[int], against: int) -> bool:
    return not miscast(faces) and (irresistible(faces) or sum(faces) >= against)
