import pytest

from tests.rules.kernel.toy import Evening, register_toys


@pytest.fixture(autouse=True)
def toys(monkeypatch):
    register_toys(monkeypatch)


@pytest.fixture
def evening():
    """Makes games, and verifies the record of each when the test is over."""
    begun = []

    def begin(**options):
        begun.append(Evening(**options))
        return begun[-1]

    yield begin
    for each in begun:
        assert each.problems() == []
