"""Games of rules version 1 were measured with the sines of the system that they were played on.

Between two parallel edges many lines are equally short, and the last bit of a sine picked the one that is
drawn. So in those games any of them will do. No verdict rests on the choice.
"""

from msgspec.structs import replace

from schiri_events.reasons import Measured, Ruled
from schiri_events.values import CM, Figure

from ...geometry.bearings import distance
from ..mends import Mend

OWN_TRIGONOMETRY = Mend("no-record-hangs-on-a-maths-library", 2)
ROUNDING = 2
"""By so much two lines may differ whose ends are rounded to whole numbers."""
LONGEST_EDGE = 60 * CM


def _is_equally_short(ours: Figure, recorded: Figure) -> bool:
    """Whether the recorded line is ours, slid along the edges that it joins."""
    if ours.shape != "line" or ours.length is None or replace(recorded, points=ours.points) != ours:
        return False
    if len(ours.points) != 2 or len(recorded.points) != 2:
        return False
    (start, end), (other_start, other_end) = ours.points, recorded.points
    slide = other_start[0] - start[0], other_start[1] - start[1]
    if distance((end[0] + slide[0], end[1] + slide[1]), other_end) > ROUNDING:
        return False
    slid, length = distance(start, other_start), distance(start, end)
    along_the_line = slide[0] * (end[0] - start[0]) + slide[1] * (end[1] - start[1])
    return slid <= LONGEST_EDGE and abs(along_the_line) <= ROUNDING * (slid + length)


def with_recorded_ties(ours: Ruled | Measured, recorded: Ruled | Measured) -> Ruled | Measured:
    if len(ours.figures) != len(recorded.figures):
        return ours
    pairs = zip(ours.figures, recorded.figures, strict=True)
    return replace(
        ours, figures=tuple(theirs if _is_equally_short(own, theirs) else own for own, theirs in pairs)
    )
