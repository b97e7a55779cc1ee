"""From the deeds of an order to their throws: lines of fire, ranges, cover and templates."""

from collections import Counter
from collections.abc import Iterator, Sequence

from schiri_events.values import Figure, Piece, Pose, Term
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.geometry.upright import at, length_of, off_segment, spread

from .. import settings
from ..board.contact import radius
from ..board.scene import Scene
from ..board.sight import Sight
from ..board.templates import CIRCLE_RADIUS, Blast, circle, flame_size, teardrop
from ..board.trails import Track
from ..names import Rule, Skill, State
from ..procedures import throws
from ..procedures.hits import attribute
from ..procedures.throws import COVER, Throw
from ..troops.order import Deed, Order
from ..troops.troopers import has, is_conscious, is_immobilised, is_marker, stat
from ..troops.vocabulary import Stat, Trait
from ..troops.weapons import ARMS, DISCOVER_BANDS, Ammo, Bands, range_modifier

CAMOUFLAGE = -3
SPECULATIVE = -6
ROOF_BREAKER = "roof-breaker"
"""The trait of a piece that sees all round, and from whose flames no building shelters."""
_OUT_OF_RANGE = -100


def sight_of(
    scene: Scene, viewer: Piece, origin: Pose, target: Piece, aim: Pose, turns: bool
) -> Sight | None:
    if ROOF_BREAKER not in viewer.profile.traits:
        return scene.sight(viewer, origin, target, aim, all_round=turns)
    if scene.is_indoors(aim):
        return None if scene.in_smoke(at(origin), at(aim)) else Sight(origin, aim, False)
    return scene.sight(viewer, origin, target, aim, all_round=True)


def best_sight(scene: Scene, order: Order, viewer: Piece, target: Piece, bands: Bands = ()) -> Sight | None:
    """The viewer's best line of fire between any points that the two passed; without bands, the shortest."""

    def worth(distance: int, cover: bool) -> tuple[int, int]:
        modifier = range_modifier(bands, distance) if bands else 0
        return (_OUT_OF_RANGE if modifier is None else modifier) - (
            COVER if cover and bands else 0
        ), -distance

    own, other = (Track(order.trail(scene.table, piece.id)) for piece in (viewer, target))
    hopes = [
        (worth(round(length_of(spot - eye)), False), origin, aim)
        for origin, eye in zip(own.poses, own.spots, strict=True)
        for aim, spot in zip(other.poses, other.spots, strict=True)
    ]
    hopes.sort(key=lambda hope: hope[0], reverse=True)
    best: Sight | None = None
    for hope, origin, aim in hopes:
        if best and worth(best.range, best.cover) >= hope:
            break
        sight = sight_of(scene, viewer, origin, target, aim, viewer.id in order.trails)
        if sight and (best is None or worth(sight.range, sight.cover) > worth(best.range, best.cover)):
            best = sight
    return best


def has_sight(scene: Scene, order: Order, viewer: Piece, target: Piece, own: Track | None = None) -> bool:
    """`own` is the viewer's track, for a caller that has it already."""
    own, other = own or Track(order.trail(scene.table, viewer.id)), Track(order.trail(scene.table, target.id))
    return track_in_sight(scene, viewer, own, target, other, viewer.id in order.trails)


def track_in_sight(scene: Scene, viewer: Piece, own: Track, target: Piece, other: Track, turns: bool) -> bool:
    """Whether there is `sight_of` between any two of their points."""
    if ROOF_BREAKER not in viewer.profile.traits:
        return scene.glimpses(viewer, own, target, other, turns)
    if not any(map(scene.is_indoors, other.poses)):
        return scene.glimpses(viewer, own, target, other, True)
    return any(
        sight_of(scene, viewer, origin, target, aim, True) for origin in own.poses for aim in other.poses
    )


def sight_figure(sight: Sight) -> Figure:
    return Figure("line", (sight.origin.point, sight.aim.point), length=sight.range)


def _range_term(bands: Bands, distance: int) -> Term:
    modifier = range_modifier(bands, distance)
    if modifier is None:
        return Term(Rule.WEAPONS, _OUT_OF_RANGE, "out-of-range")
    return Term(Rule.WEAPONS, modifier, "range")


def is_out_of_range(throw: Throw) -> bool:
    return any(term.amount == _OUT_OF_RANGE for term in throw.terms)


def friends_in_melee(scene: Scene, shooter: Piece, target: Piece) -> list[Piece]:
    engaged = (scene.table.pieces[other] for other in target.engaged)
    return [other for other in engaged if other.side == shooter.side and other.id != shooter.id]


def _shot(scene: Scene, order: Order, deed: Deed, target: Piece, count: int) -> Iterator[Throw]:
    shooter, arms = scene.table.pieces[deed.piece], ARMS[deed.weapon]
    if (sight := best_sight(scene, order, shooter, target, arms.bands)) is None:
        return
    terms = [attribute(shooter, Stat.PH if arms.is_thrown else Stat.BS), _range_term(arms.bands, sight.range)]
    if sight.cover:
        terms.append(Term(Rule.COVER, -COVER))
    if has(target, Trait.CAMOUFLAGE) and State.UNMASKED not in target.conditions:
        terms.append(Term(Rule.CAMOUFLAGE, CAMOUFLAGE))
    if friends := friends_in_melee(scene, shooter, target):
        penalty = settings.MELEE_PENALTY.of(scene.table) * len(friends)
        terms.append(Term(Rule.CLOSE_COMBAT, -penalty, "into-melee"))
    figures = (sight_figure(sight),)
    if arms.is_thrown:
        aimed = Deed(deed.piece, deed.skill, deed.targets, deed.weapon, sight.aim.point)
        figures_with_blast = (*figures, circle(sight.aim.point).figure())
        yield Throw(aimed, Rule.BURST, tuple(terms), 1, target.id, sight.cover, figures_with_blast)
    else:
        yield Throw(deed, Rule.BURST, tuple(terms), count, target.id, sight.cover, figures)


def models_under(scene: Scene, order: Order, blast: Blast, source: Piece) -> list[tuple[Piece, bool]]:
    """Every model that a template reaches at any point of its way, and whether it has cover there."""
    reached = []
    ruthless = ROOF_BREAKER in source.profile.traits
    for piece in scene.bodies:
        if piece.id == source.id and blast.tip != blast.centre:
            continue
        for pose in spread(order.trail(scene.table, piece.id)):
            if not blast.touches(piece, pose):
                continue
            if ruthless and scene.is_indoors(pose):
                reached.append((piece, False))
            elif scene.shielded(blast.tip, piece, pose):
                continue
            else:
                origin = Pose(round(blast.tip.real), round(blast.tip.imag))
                sight = scene.sight(source, origin, piece, pose, all_round=True)
                reached.append((piece, bool(sight and sight.cover)))
            break
    return reached


def flame_reaches(scene: Scene, shooter: Piece, weapon: str, sight: Sight, target: Piece) -> bool:
    length, _ = flame_size(scene.table, ARMS[weapon].template)
    return round(sight.range - radius(shooter) - radius(target)) <= length


def flame(scene: Scene, order: Order, deed: Deed) -> Blast | None:
    shooter, target = scene.table.pieces[deed.piece], scene.table.pieces[deed.target]
    template = ARMS[deed.weapon].template
    if deed.spot:
        return teardrop(scene.table, template, shooter, pose_of(shooter), Pose(*deed.spot))
    sight = best_sight(scene, order, shooter, target)
    return teardrop(scene.table, template, shooter, sight.origin, sight.aim) if sight else None


def _flames(scene: Scene, order: Order, deed: Deed) -> Iterator[Throw]:
    if blast := flame(scene, order, deed):
        figures = (blast.figure(),)
        for victim, cover in models_under(scene, order, blast, scene.table.pieces[deed.piece]):
            yield Throw(deed, Rule.TEMPLATES, (), 0, victim.id, cover, figures)


def _lob(scene: Scene, order: Order, deed: Deed, spot: tuple[int, int]) -> Throw:
    thrower = scene.table.pieces[deed.piece]
    origin = min(order.trail(scene.table, thrower.id), key=lambda pose: length_of(at(pose) - at(spot)))
    sight = Sight(origin, Pose(*spot), False)
    terms = [attribute(thrower, Stat.PH), _range_term(ARMS[deed.weapon].bands, sight.range)]
    if deed.skill == Skill.LOB:
        terms.append(Term(Rule.SPECULATIVE, SPECULATIVE))
    smoke = ARMS[deed.weapon].ammo is Ammo.SMOKE
    figures = sight_figure(sight), circle(spot).figure()
    return Throw(deed, Rule.SMOKE if smoke else Rule.SPECULATIVE, tuple(terms), figures=figures)


def _throws(scene: Scene, order: Order, deed: Deed) -> Iterator[Throw]:
    table = scene.table
    piece = table.pieces[deed.piece]
    if any(target in table.pieces and table.pieces[target].pose is None for target in deed.targets):
        return
    match deed.skill:
        case Skill.SHOOT if ARMS[deed.weapon].is_direct:
            yield from _flames(scene, order, deed)
        case Skill.SHOOT:
            for name, count in Counter(deed.targets).items():
                yield from _shot(scene, order, deed, table.pieces[name], count)
        case Skill.THROW | Skill.LOB if deed.spot:
            yield _lob(scene, order, deed, deed.spot)
        case Skill.FIGHT:
            yield throws.fight(table, deed)
        case Skill.DODGE:
            yield throws.dodge(table, deed)
        case Skill.HACK:
            shield = Term(Rule.HACKER, -abs(stat(table.pieces[deed.target], Stat.BTS)), Stat.BTS.value)
            yield Throw(deed, Rule.HACKER, (attribute(piece, Stat.WIP), shield), target=deed.target)
        case Skill.DISCOVER if is_marker(marker := table.pieces[deed.target]):
            if sight := best_sight(scene, order, piece, marker, DISCOVER_BANDS):
                hidden = Term(Rule.CAMOUFLAGE, CAMOUFLAGE)
                terms = attribute(piece, Stat.WIP), _range_term(DISCOVER_BANDS, sight.range), hidden
                yield Throw(deed, Rule.CAMOUFLAGE, terms, target=marker.id, figures=(sight_figure(sight),))
        case Skill.HEAL | Skill.REPAIR:
            rule = Rule.DOCTOR if deed.skill == Skill.HEAL else Rule.ENGINEER
            yield Throw(deed, rule, (attribute(piece, Stat.WIP),), target=deed.target)


def _screened(smoke: Throw, others: Sequence[Throw]) -> Throw:
    """Smoke stands against the shots at its thrower that would cross it."""
    centre = at(smoke.deed.spot or (0, 0))
    crossing = [
        shot.piece
        for shot in others
        if shot.rule == Rule.BURST and shot.target == smoke.piece
        if off_segment(at(shot.figures[0].points[0]), at(shot.figures[0].points[1]), centre) < CIRCLE_RADIUS
    ]
    return smoke._replace(screens=tuple(crossing))


def throws_of(scene: Scene, order: Order, deeds: Sequence[Deed]) -> list[Throw]:
    """The rolls that the deeds call for. Both the odds and the real dice start from here."""
    pieces = scene.table.pieces
    able = [d for d in deeds if is_conscious(pieces[d.piece]) and not is_immobilised(pieces[d.piece])]
    found = [throw for deed in able for throw in _throws(scene, order, deed)]
    found = [_screened(throw, found) if throw.rule == Rule.SMOKE else throw for throw in found]
    return throws.with_i_kohl(scene.table, found)
