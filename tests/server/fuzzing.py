"""Valid JSON with one part gone wrong."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

scalars = (
    st.none() | st.booleans() | st.integers() | st.integers(-2, 30) | st.floats(allow_nan=False) | st.text()
)
anything = st.recursive(scalars, lambda more: st.lists(more) | st.dictionaries(st.text(), more), max_leaves=6)


def mutated(draw, value):
    """The same JSON, with one part of it replaced."""
    if isinstance(value, dict | list) and value and draw(st.integers(0, 7)):
        key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
        twin = value.copy()
        twin[key] = mutated(draw, value[key])
        return twin
    return draw(anything)


FUZZING = settings(max_examples=200, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
