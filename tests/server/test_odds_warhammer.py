import json

import pytest
from typer.testing import CliRunner

from schiri_server.cli import app


def run(command):
    return CliRunner().invoke(app, ["odds", "warhammer", *command.split()])


@pytest.mark.parametrize(
    ("command", "name", "fraction"),
    [
        ("combat --ws 4 --strength 5 --save 5", "each", "5/9"),
        ("shoot --harder 1 --save 5", "each", "1/9"),
        ("shoot --harder 3 --save 5 --poison", "each", "1/36"),
        ("hits --strength 5 --save 5", "mean", "35/12"),
        ("hits --strength 5 --save 5", "none", "9331/279936"),
        ("leadership 7 --margin 3", "pass", "1/6"),
        ("leadership 7 --margin 6 --seventh", "pass", "1/36"),
        ("leadership 8 --margin 3 --cold-blooded --battle-standard", "pass", "36047/46656"),
        ("pursuit --dice 3", "catch", "1099/1296"),
        ("cast 5 --dispel-dice 2", "takes_effect", "565/1296"),
        ("dispel 7", "dispel", "7/12"),
        ("bolt-thrower --ranks 4", "at_least_4", "25/216"),
        ("cannon 9", "hit", "7/18"),
    ],
)
def test_the_known_values(command, name, fraction):
    assert json.loads(run(f"{command} --json").stdout)[name] == fraction


def test_plain_output_has_the_percentage_and_the_fraction():
    assert run("leadership 7").stdout.split() == ["pass", "58.33%", "7/12"]


@pytest.mark.parametrize("command", ["leadership 11", "cast 5 --dice 0", "cannon nan"])
def test_impossible_figures_are_wrong_usage(command):
    assert run(command).exit_code == 2
