"""Written situations. Places are in inches; side A looks north and side B south."""

from schiri_events.outcomes import Mustered, Noted, PhaseBegan, TurnBegan
from schiri_events.values import Army, Piece, Pose, Profile, Terrain, Zone
from schiri_rules.geometry.bearings import inches
from schiri_rules.infinity.names import Skill
from schiri_rules.infinity.troops.vocabulary import BASES, Trait, Weapon, attributes
from schiri_rules.kernel.staging import Stage
from schiri_rules.registry import find_scenario

NORTH, EAST, SOUTH = 0, 9000, 18000
BASE = 250 / 254
"""The distance between the centres of two touching 25 mm bases."""
HAIR = 1 / 254
"""The smallest step."""
ORDER, FINISH, REACT, END_TURN, GUTS = (
    "inf.order",
    "inf.finish-order",
    "inf.react",
    "inf.end-turn",
    "inf.guts-choice",
)


def pose(x, y, facing=NORTH):
    return Pose(inches(x), inches(y), facing)


def way(*points):
    return [list(pose(*point)) for point in points]


def trooper(
    name, x=None, y=None, *kit, troop="infantry", facing=None, points=20, marker=False, state=(), **stats
):
    """MOV 4-4, CC 13, BS 12, PH 10, WIP 13, ARM 1, BTS 0, W 1, unless `stats` says otherwise."""
    profile = Profile(
        name,
        points,
        troop=troop,
        stats=attributes((4, 4), 13, 12, 10, 13, 1, 0, 1) | {"group": 1} | stats,
        base=BASES[troop],
        weapons=tuple(item.value for item in kit if isinstance(item, Weapon)),
        traits=tuple(item.value for item in kit if isinstance(item, Trait)),
    )
    facing = (NORTH if name[0] == "A" else SOUTH) if facing is None else facing
    conditions = state if isinstance(state, dict) else dict.fromkeys(state, True)
    wounds = profile.stats["w"] if "unconscious" in conditions else 0
    placed = None if x is None else pose(x, y, facing)
    return Piece(
        name, "marker" if marker else "model", name[0], profile, 1, wounds, placed, conditions=conditions
    )


def scenery(kind, x, y, width, depth, height=0):
    return Terrain(f"t{x}-{y}", kind, pose(x, y), inches(width), inches(depth), height=inches(height))


def battle(*given, scenario="zombies", active="A", round=2, orders=10, led=True, **options):
    """In the middle of a turn. A1 and B1 lead; a side that is given no model has one far away."""
    pieces = [piece for piece in given if isinstance(piece, Piece)]
    on_screen = options.get("mode", "screen") == "screen"
    extra = []
    for side, place in ("A", (1, 1)), ("B", (47, 47)):
        force = [piece for piece in pieces if piece.side == side]
        if not force:
            force = [
                trooper(f"{side}1", *(place if on_screen else ()), facing=SOUTH if side == "A" else NORTH)
            ]
            extra += force
        extra.append(Mustered(side, Army("infinity", side, tuple(piece.profile for piece in force))))
        extra += [Noted(f"lieutenant-of-{side}", f"{side}1")] if led else []
    zones = (
        Zone("south", 0, 0, inches(48), inches(12), "A"),
        Zone("north", 0, inches(36), inches(48), inches(12), "B"),
    )
    turn = TurnBegan(round, active), PhaseBegan("orders"), Noted("pool-1", orders, "turn")
    scenario = find_scenario(scenario) if isinstance(scenario, str) else scenario
    return Stage(scenario, *zones, *turn, *extra, *given, **options)


def state(stage, name):
    piece = stage.table.pieces[name]
    return piece.removed or ("unconscious" if "unconscious" in piece.conditions else "standing")


def conditions(stage, name):
    return stage.table.pieces[name].conditions


def place(stage, name):
    """To the nearest hundredth of an inch."""
    at = stage.table.pieces[name].pose
    return round(at.x / 254, 2), round(at.y / 254, 2)


def kinds(stage, side, piece=None):
    return [o.kind for o in stage.menu(side).offers if not o.aside and piece in (None, o.subject)]


def verdicts(stage, rule):
    return [ruling.verdict for ruling in stage.rulings(rule)]


def needed(stage, piece):
    """The target of a model's roll in the latest step."""
    rulings = (event for event in stage.events if "needed" in getattr(event, "inputs", ()))
    return next(ruling.inputs["needed"] for ruling in rulings if ruling.inputs["piece"] == piece)


def use(stage, piece, skill, *, aros=None, dice=(), **answer):
    """One order with one skill. The enemy reacts as `aros` says, else not at all."""
    side = piece[0]
    stage.act(side, ORDER, piece)
    return _play_out(stage.act(side, skill, piece, **answer), side, aros, dice)


def walk(stage, piece, *points, aros=None, dice=()):
    """One order with one Move."""
    return _play_out(stage.act(piece[0], ORDER, piece, route=way(*points)), piece[0], aros, dice)


def react(stage, side, aros=None, dice=()):
    reactors = [field.name for field in stage.offer(side, REACT).fields]
    return stage.act(side, REACT, dice=dice, **dict.fromkeys(reactors, "pass") | (aros or {}))


def _play_out(stage, side, aros, dice):
    enemy = "B" if side == "A" else "A"
    if REACT in kinds(stage, enemy):
        react(stage, enemy, aros)
    return stage.act(side, FINISH, dice=dice)


def shoot(stage, piece, weapon, *targets, aros=None, dice=(), **more):
    return use(
        stage, piece, Skill.SHOOT, aros=aros, dice=dice, weapon=weapon.value, targets=list(targets), **more
    )
