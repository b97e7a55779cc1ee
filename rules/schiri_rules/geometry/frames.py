"""Closed formulas for two rectangles, which is what nearly every question about bases comes to.

They work in the first rectangle's own axes. Four directions, the two axes of each, decide everything.
"""

from functools import lru_cache
from math import hypot, inf

from schiri_events.values import Pose

from .bearings import QUARTER_TURN, Vector, heading

Frame = tuple[float, float, float, float, float, float]
"""A rectangle's middle, its heading, half its width and half its depth. Lines and points are thin ones."""
Stretch = tuple[float, float]
PARALLEL = 1e-9


@lru_cache(maxsize=4096)
def axis(facing: int) -> Vector:
    """A heading that is exact when square to the table, where distances meet their limits exactly."""
    dx, dy = heading(facing)
    return (dx, dy) if facing % QUARTER_TURN else (float(round(dx)), float(round(dy)))


def frame_at(pose: Pose, width: float, ahead: float, behind: float) -> Frame:
    dx, dy = axis(pose.facing)
    shift = (ahead - behind) / 2
    return pose.x + dx * shift, pose.y + dy * shift, dx, dy, width / 2, (ahead + behind) / 2


def frame_along(start: Vector, end: Vector) -> Frame:
    (x0, y0), (x1, y1) = start, end
    length = hypot(x1 - x0, y1 - y0)
    if not length:
        return x0, y0, 0.0, 1.0, 0.0, 0.0
    return (x0 + x1) / 2, (y0 + y1) / 2, (x1 - x0) / length, (y1 - y0) / length, 0.0, length / 2


def separation(a: Frame, b: Frame) -> float:
    """The widest gap between an edge of one and all of the other; negative by as much as they overlap."""
    ax, ay, adx, ady, aw, ad = a
    bx, by, bdx, bdy, bw, bd = b
    x, y = bx - ax, by - ay
    sin, cos = abs(bdx * ady - bdy * adx), abs(bdx * adx + bdy * ady)
    widest = abs(x * adx + y * ady) - ad - bw * sin - bd * cos
    if (other := abs(x * ady - y * adx) - aw - bw * cos - bd * sin) > widest:
        widest = other
    if (other := abs(x * bdx + y * bdy) - bd - aw * sin - ad * cos) > widest:
        widest = other
    other = abs(x * bdy - y * bdx) - bw - aw * cos - ad * sin
    return other if other > widest else widest


def distance_between(a: Frame, b: Frame) -> float:
    """The nearest points lie on the edge that parts them furthest, and on the corner facing that edge."""
    ax, ay, adx, ady, aw, ad = a
    bx, by, bdx, bdy, bw, bd = b
    x, y = bx - ax, by - ay
    sin, cos = bdx * ady - bdy * adx, bdx * adx + bdy * ady
    s, c = abs(sin), abs(cos)
    right, ahead = x * ady - y * adx, x * adx + y * ady
    beside, before = abs(right) - aw - bw * c - bd * s, abs(ahead) - ad - bw * s - bd * c
    if s < PARALLEL or c < PARALLEL:
        return hypot(beside if beside > 0.0 else 0.0, before if before > 0.0 else 0.0)
    b_right, b_ahead = y * bdx - x * bdy, -x * bdx - y * bdy
    b_beside, b_before = abs(b_right) - bw - aw * c - ad * s, abs(b_ahead) - bd - aw * s - ad * c
    if (b_beside > beside and b_beside > before) or (b_before > beside and b_before > before):
        right, ahead, beside, before, sin = b_right, b_ahead, b_beside, b_before, -sin
        aw, ad, bw, bd = bw, bd, aw, ad
    # How far the facing corner lies along the edge from its rectangle's middle has this sign.
    lean = 1.0 if (sin * cos > 0.0) == (right * ahead > 0.0) else -1.0
    if beside > before:
        widest, past = beside, abs(abs(ahead) + lean * (bw * s - bd * c)) - ad
    else:
        widest, past = before, abs(abs(right) + lean * (bw * c - bd * s)) - aw
    return 0.0 if widest <= 0.0 else hypot(widest, past) if past > 0.0 else widest


def nearest_on(frame: Frame, point: Vector) -> Vector:
    x, y, dx, dy, width, depth = frame
    px, py = point[0] - x, point[1] - y
    right, ahead = px * dy - py * dx, px * dx + py * dy
    right = width if right > width else -width if right < -width else right
    ahead = depth if ahead > depth else -depth if ahead < -depth else ahead
    return x + right * dy + ahead * dx, y - right * dx + ahead * dy


def are_square(a: Frame, b: Frame) -> bool:
    """Whether their edges are parallel."""
    return abs((b[2] * a[3] - b[3] * a[2]) * (b[2] * a[2] + b[3] * a[3])) < PARALLEL


def slide_through(mover: Frame, way: Vector, other: Frame, margin: float) -> Stretch | None:
    """From how far to how far along a unit vector their separation is below the margin."""
    ax, ay, adx, ady, aw, ad = mover
    bx, by, bdx, bdy, bw, bd = other
    x, y = bx - ax, by - ay
    dx, dy = way
    sin, cos = abs(bdx * ady - bdy * adx), abs(bdx * adx + bdy * ady)
    enter, leave = -inf, inf
    for nx, ny, reach in (
        (ady, -adx, aw + bw * cos + bd * sin + margin),
        (adx, ady, ad + bw * sin + bd * cos + margin),
        (bdy, -bdx, bw + aw * cos + ad * sin + margin),
        (bdx, bdy, bd + aw * sin + ad * cos + margin),
    ):
        off, rate = nx * x + ny * y, nx * dx + ny * dy
        if rate > PARALLEL:
            first, last = (off - reach) / rate, (off + reach) / rate
        elif rate < -PARALLEL:
            first, last = (off + reach) / rate, (off - reach) / rate
        elif -reach < off < reach:
            continue
        else:
            return None
        if first > enter:
            enter = first
        if last < leave:
            leave = last
    return (enter, leave) if enter < leave else None
