import json
from fractions import Fraction

import pytest
from typer.testing import CliRunner

from schiri_server.cli import app


def odds(*arguments):
    result = CliRunner().invoke(app, ["odds", "warmaster", *map(str, arguments), "--json"])
    assert result.exit_code == 0, result.output
    return list(json.loads(result.stdout).values())


@pytest.mark.parametrize(("stands", "chance"), [(1, "1/6"), (2, "11/36"), (3, "91/216"), (6, "31031/46656")])
def test_a_fire(stands, chance):
    assert odds("burn", stands) == [chance]


def test_orders():
    assert [odds("order", needed)[0] for needed in range(5, 11)] == [
        "5/18",
        "5/12",
        "7/12",
        "13/18",
        "5/6",
        "11/12",
    ]
    assert odds("order", 9, "--orders", 3) == ["455/1296"]


def test_shooting():
    assert odds("shoot", 3, "--armour", 6) == ["1385/1728", "72485/373248", "125/1728"]
    assert odds("shoot", 3, "--armour", 6, "--cover", 1) == ["275/1458", "7225/209952", "125/5832"]


def test_a_rout():
    assert (odds("rout", 4), odds("rout", 2, "--pace", 10)) == (["35/1296"], ["1/12"])


def test_a_round_of_combat():
    chances = [Fraction(chance) for chance in odds("combat", 12, 12, "--armour", 4, "--enemy-armour", 6)]
    assert [round(float(chance), 6) for chance in chances] == [0.747257, 0.117444, 0.135298]
    assert sum(chances) == 1


def test_a_number_out_of_range_is_wrong_usage():
    assert CliRunner().invoke(app, ["odds", "warmaster", "burn", "0"]).exit_code == 2
