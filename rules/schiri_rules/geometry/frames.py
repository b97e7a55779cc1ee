"""Closed formulas for two rectangles, which is what nearly every question about bases comes to.

They work in the first rectangle's own axes. Four directions, the two axes of each, decide everything.
"""

from math import hypot, inf

from schiri_events.values import Pose

from .bearings import QUARTER_TURN, Vector, heading

Frame = tuple[float, float, float, float, float, float]
"""A rectangle's middle, its heading, half its width and half its depth. Lines and points are thin ones."""
Box = tuple[float, float, float, float]
"""Left, bottom, right and top."""
Stretch = tuple[float, float]
"""From how far to how far along a line."""
PARALLEL = 1e-9
_SQUARE_ON = (0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0)


def axis(facing: int) -> Vector:
    """A heading that is exact when square to the table, where distances meet their limits exactly."""
    if facing % QUARTER_TURN:
        return heading(facing)
    return _SQUARE_ON[facing // QUARTER_TURN % 4]


def frame_at(pose: Pose, width: float, ahead: float, behind: float) -> Frame:
    dx, dy = axis(pose.facing)
    shift = (ahead - behind) * 0.5
    return pose.x + dx * shift, pose.y + dy * shift, dx, dy, width * 0.5, (ahead + behind) * 0.5


def frame_along(start: Vector, end: Vector) -> Frame:
    (x0, y0), (x1, y1) = start, end
    length = hypot(x1 - x0, y1 - y0)
    if not length:
        return x0, y0, 0.0, 1.0, 0.0, 0.0
    return (x0 + x1) / 2, (y0 + y1) / 2, (x1 - x0) / length, (y1 - y0) / length, 0.0, length / 2


def box_round(frame: Frame) -> Box:
    x, y, dx, dy, width, depth = frame
    dx, dy = abs(dx), abs(dy)
    across, up = dy * width + dx * depth, dx * width + dy * depth
    return x - across, y - up, x + across, y + up


def slid(frame: Frame, way: Vector, length: float) -> Frame:
    x, y, dx, dy, width, depth = frame
    return x + way[0] * length, y + way[1] * length, dx, dy, width, depth


def separation(a: Frame, b: Frame) -> float:
    """The widest gap between an edge of one and all of the other; negative by as much as they overlap."""
    ax, ay, adx, ady, aw, ad = a
    bx, by, bdx, bdy, bw, bd = b
    x, y = bx - ax, by - ay
    s, c = abs(bdx * ady - bdy * adx), abs(bdx * adx + bdy * ady)
    widest = abs(x * adx + y * ady) - ad - bw * s - bd * c
    if (other := abs(x * ady - y * adx) - aw - bw * c - bd * s) > widest:
        widest = other
    if (other := abs(x * bdx + y * bdy) - bd - aw * s - ad * c) > widest:
        widest = other
    other = abs(x * bdy - y * bdx) - bw - aw * c - ad * s
    return other if other > widest else widest


def distance_between(a: Frame, b: Frame) -> float:
    """The nearest points lie on the edge that parts them furthest, and on the corner facing that edge."""
    ax, ay, adx, ady, aw, ad = a
    bx, by, bdx, bdy, bw, bd = b
    x, y = bx - ax, by - ay
    cross, dot = bdx * ady - bdy * adx, bdx * adx + bdy * ady
    s, c = abs(cross), abs(dot)
    right, ahead = x * ady - y * adx, x * adx + y * ady
    beside, before = abs(right) - aw - bw * c - bd * s, abs(ahead) - ad - bw * s - bd * c
    if s < PARALLEL or c < PARALLEL:
        return hypot(beside if beside > 0.0 else 0.0, before if before > 0.0 else 0.0)
    b_right, b_ahead = y * bdx - x * bdy, -x * bdx - y * bdy
    b_beside, b_before = abs(b_right) - bw - aw * c - ad * s, abs(b_ahead) - bd - aw * s - ad * c
    if (b_beside > beside and b_beside > before) or (b_before > beside and b_before > before):
        right, ahead, beside, before, cross = b_right, b_ahead, b_beside, b_before, -cross
        aw, ad, bw, bd = bw, bd, aw, ad
    # How far the facing corner lies along the edge from its rectangle's middle has this sign.
    lean = 1.0 if (cross * dot > 0.0) == (right * ahead > 0.0) else -1.0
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


def point_of_contact(a: Frame, b: Frame) -> Vector:
    """The corner of either that lies least far outside the edges of the other."""
    least, found = inf, (0.0, 0.0)
    for (x, y, dx, dy, width, depth), (ox, oy, odx, ody, half, deep) in (a, b), (b, a):
        rx, ry, fx, fy = dy * width, -dx * width, dx * depth, dy * depth
        x, y = x - ox, y - oy
        for px, py in (
            (x + fx - rx, y + fy - ry),
            (x + fx + rx, y + fy + ry),
            (x - fx + rx, y - fy + ry),
            (x - fx - rx, y - fy - ry),
        ):
            before = abs(px * odx + py * ody) - deep
            if before < least and (beside := abs(px * ody - py * odx) - half) < least:
                least, found = beside if beside > before else before, (px + ox, py + oy)
    return found


def are_square(a: Frame, b: Frame) -> bool:
    """Whether their edges are parallel."""
    return abs((b[2] * a[3] - b[3] * a[2]) * (b[2] * a[2] + b[3] * a[3])) < PARALLEL


def slide_through(mover: Frame, way: Vector, other: Frame, margin: float) -> Stretch | None:
    """From how far to how far along a unit vector their separation is below the margin."""
    ax, ay, adx, ady, aw, ad = mover
    bx, by, bdx, bdy, bw, bd = other
    x, y = bx - ax, by - ay
    dx, dy = way
    s, c = abs(bdx * ady - bdy * adx), abs(bdx * adx + bdy * ady)
    enter, leave = -inf, inf
    for nx, ny, reach in (
        (ady, -adx, aw + bw * c + bd * s + margin),
        (adx, ady, ad + bw * s + bd * c + margin),
        (bdy, -bdx, bw + aw * c + ad * s + margin),
        (bdx, bdy, bd + aw * s + ad * c + margin),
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
        if enter >= leave:
            return None
    return enter, leave


def closest_approach(mover: Frame, way: Vector, length: float, other: Frame) -> float:
    """The least distance between them on a slide. It falls to its lowest and then only rises."""
    if stretch := slide_through(mover, way, other, 0.0):
        at = stretch[0]
    else:
        dx, dy = way
        nx, ny = (dy, -dx) if (other[0] - mover[0]) * dy > (other[1] - mover[1]) * dx else (-dy, dx)
        (x0, y0), (x1, y1) = _furthest_corner(mover, nx, ny), _furthest_corner(other, -nx, -ny)
        at = (x1 - x0) * dx + (y1 - y0) * dy
    return distance_between(slid(mover, way, max(0.0, min(length, at))), other)


def _furthest_corner(frame: Frame, nx: float, ny: float) -> Vector:
    x, y, dx, dy, width, depth = frame
    right, ahead = width if nx * dy > ny * dx else -width, depth if nx * dx > -ny * dy else -depth
    return x + right * dy + ahead * dx, y - right * dx + ahead * dy
