"""Valid JSON with one part gone wrong. Set SCHIRI_FUZZ_ROUNDS for a longer run."""

import os
from random import Random

ROUNDS = int(os.environ.get("SCHIRI_FUZZ_ROUNDS", "200"))
ODD_VALUES = (
    *(None, True, False, 0.5, 1e300, 2**31, 2**40, 2**63, -(2**63) - 1, 10**40),
    *("", " ", "A", "A1", "B1", "0", "\x00", "\ud800", "Ö😀", "{0}", "../x", "x" * 2000),
    *([], [None], [[]], [0, 0], [0, 0, 0], [[0, 0, 0]], ["A1", "A1"], {}, {"": {}}, {"kind": "x"}),
)


def mutated(value, random: Random):
    """The same JSON, with one part of it replaced or left out."""
    if isinstance(value, dict | list) and value and random.random() < 0.95:
        key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        twin = value.copy()
        if random.random() < 0.1:
            del twin[key]
        else:
            twin[key] = mutated(value[key], random)
        return twin
    if type(value) is int and random.random() < 0.7:
        return random.choice([-1, 0, 1, -value, value - 1, value + 1, value * 100, random.randint(2, 30)])
    return random.choice(ODD_VALUES)
