"""What a written situation can assert, and what it is warned of."""

from dataclasses import replace

import pytest

from schiri_events.values import Army, Profile
from schiri_rules import registry
from schiri_rules.kernel.cases import play_case
from tests.rules.kernel.toy import TOY

OPENING = """
scenario = "toy"
settings = { rounds = 1 }
given = [{ type = "turn-began", round = 1, side = "A" }]
piece = [
  { id = "A1", side = "A", profile = "Band", pose = [1000, 1000, 0] },
  { id = "B1", side = "B", profile = "Band", pose = [2000, 1000, 0] },
]
"""
CASE = (
    OPENING
    + """
step = [
  { side = "A", kind = "toy.step", answer = { length = 30 }, positions = { A1 = [1000, 1030] } },
  { side = "A", kind = "toy.attack", piece = "A1", absent = ["kernel.adjust"] },
  { side = "B", kind = "toy.duck", answer = { yes = true }, dice = [4, 4], expect = [
    { rule = "toy.hit", verdict = true, needed = 8, inputs = { target = "B1" } },
  ] },
  { side = "A", kind = "toy.pass", scores = { A = 1, B = 0 } },
  { side = "B", kind = "toy.pass", winners = ["A"] },
]
"""
)


def test_a_case_asserts_positions_numbers_needed_scores_and_winners():
    result = play_case(CASE, strict=True)
    assert (result.ok, result.problem, result.warnings) == (True, None, [])


@pytest.mark.parametrize(
    ("right", "wrong", "problem"),
    [
        ("[1000, 1030]", "[1000, 1031]", "Step 1: Expected A1 at [1000, 1031], but it is at [1000, 1030, 0]"),
        (
            "needed = 8",
            "needed = 7",
            "with needed 7, but the rulings were: toy.hit = True with target B1 with needed 8",
        ),
        ("A = 1, B", "A = 2, B", "Step 4: Expected 2 points for A, but the scores are {'A': 1, 'B': 0}"),
        ("dice = [4, 4]", 'dice = [4, 4], absent = ["toy.score"]', "Expected no ruling under toy.score"),
        ('winners = ["A"]', "winners = []", "Step 5: Expected the winners [], but they are ['A']"),
        (
            '"toy.pass", scores',
            '"toy.pass", winners = ["A"], scores',
            "Step 4: Expected the winners ['A'], but the game has not",
        ),
    ],
)
def test_a_wrong_expectation_is_named(right, wrong, problem):
    assert problem in play_case(CASE.replace(right, wrong)).problem


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (
            OPENING + '[[step]]\nside = "A"\nkind = "toy.step"\nanswer = { length = 501 }\n'
            'refused = "toy.step"\nexpect = [{ rule = "toy.hit" }]',
            "Step 1: `expect` is ignored beside `refused`.",
        ),
        (OPENING + '[[step]]\nkind = "toy.pass"', "`kind` is ignored without both `side` and `kind`"),
        (CASE.replace("\n  ] }", '{ rule = "toy.score", verdict = true }] }'), "toy.score gave 1"),
        (CASE.replace('id = "B1",', 'id = "B1", modles = 2,'), "The key piece[2].modles is unknown"),
        (CASE.replace("kernel.adjust", "kernel.ajdust"), "There is no rule kernel.ajdust"),
        (
            'scenario = "toy-twins"\npiece = [{ id = "A1", side = "A", profile = "Band" }]\nstep = []',
            "entries called 'Band' differ",
        ),
    ],
)
def test_what_would_be_ignored_draws_a_warning_and_fails_a_strict_check(text, warning):
    veterans = Army("toy", "Veterans", (Profile("Band", 20, 5),))
    registry.register(replace(TOY, id="toy-twins", samples={**TOY.sample_armies, "veterans": veterans}))
    result = play_case(text)
    assert (result.problem, len(result.warnings)) == (None, 1) and warning in result.warnings[0]
    assert (play_case(text, strict=True).ok, play_case(text, strict=True).problem) == (
        False,
        result.warnings[0],
    )
