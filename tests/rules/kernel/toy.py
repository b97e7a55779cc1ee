"""A small game that uses every part of the kernel, and a table of people to play it."""

from itertools import count
from pathlib import Path
from typing import ClassVar

from schiri_events import outcomes as out
from schiri_events.reasons import Rolled, Ruled
from schiri_events.values import Army, Layout, Piece, Pose, Profile, Term, Text
from schiri_projections.history import History
from schiri_rules import registry
from schiri_rules.bots.player import FirstSuggestions
from schiri_rules.kernel import forms
from schiri_rules.kernel.audit import audit
from schiri_rules.kernel.dice import D6
from schiri_rules.kernel.game import Game
from schiri_rules.kernel.offers import Barred, Fact, Measurement, Offer, Question, Refusal
from schiri_rules.kernel.rulebook import Action, GameStarted, Rulebook, SideLeft
from schiri_rules.kernel.scenario import BaseGame, Scenario
from schiri_rules.kernel.settings import Setting

rules = Rulebook()
REACH = 5000


class Step(Action, frozen=True):
    kind: ClassVar[str] = "toy.step"
    piece: str
    length: int


class Attack(Action, frozen=True):
    kind: ClassVar[str] = "toy.attack"
    piece: str
    target: str


class Shout(Action, frozen=True):
    kind: ClassVar[str] = "toy.shout"


class Hide(Action, frozen=True):
    kind: ClassVar[str] = "toy.hide"
    word: str


class Show(Action, frozen=True):
    kind: ClassVar[str] = "toy.show"


class Pass(Action, frozen=True):
    kind: ClassVar[str] = "toy.pass"


@rules.on(GameStarted)
async def enter(ref, _):
    for place, side in enumerate(ref.table.sides):
        unit = ref.table.armies[side].units[0]
        for number in 1, 2:
            pose = Pose(1000 + 1000 * place, 1000 * number)
            ref.record(out.Entered(Piece(f"{side}{number}", "unit", side, unit, unit.models, pose=pose)))
    ref.record(out.OrderSet(ref.table.sides))
    ref.begin_turn(1, "A")


@rules.offers
def offers(situation, side):
    table = situation.table
    if side != table.active:
        return
    yield Offer(Pass.kind, [{}])
    yield Offer(Shout.kind, [{}])
    yield Offer(Show.kind, [{}])
    yield Offer(Hide.kind, [{"word": "north"}, {"word": "south"}], sealed=True)
    targets = tuple(piece.id for piece in table.enemies_of(side))
    for piece in table.pieces_of(side):
        yield Offer(Step.kind, [{"length": 10}], piece.id, (forms.Number("length", 0, 1000),))
        if "tired" in piece.conditions:
            yield Barred(Attack.kind, "toy.tired", piece.id)
        elif targets:
            yield Offer(Attack.kind, [{"target": targets[0]}], piece.id, (forms.Choice("target", targets),))


@rules.performs(Step)
async def step(ref, side, action):
    pose = ref.table.pieces[action.piece].pose
    if action.length > ref.table.number("pace"):
        raise Refusal("toy.step")
    if ref.rule("toy.step", True, piece=action.piece):
        ref.record(out.Moved(action.piece, (Pose(pose.x, pose.y + action.length),)))


@rules.performs(Attack)
async def attack(ref, side, action):
    def measure(table):
        return Measurement(
            abs(table.pieces[action.piece].pose.x - table.pieces[action.target].pose.x) <= REACH
        )

    ref.record(out.ConditionGained(action.piece, "tired", until="turn"))
    near = Fact("toy.near", forms.YesNo("near", default=True), measure, {"target": action.target})
    if not await ref.fact(side, near):
        return
    victim = ref.table.pieces[action.target]
    ducks = await ref.confirm(victim.side, "toy.duck", first=False, routine=True)
    terms = [Term("toy.hit", ref.table.number("needed")), Term("toy.duck", int(ducks))]
    needed = sum(term.amount for term in terms)
    roll = await ref.roll(2 * D6, "toy.hit", action.piece)
    if ref.rule("toy.hit", roll.total >= needed, terms=terms, needed=needed, target=victim.id):
        ref.record(out.TookCasualties(victim.id, 1, by=side))
        ref.score(side, 1, "toy.score")
        if victim.models == 1:
            ref.record(out.Removed(victim.id, "slain", side))


@rules.performs(Shout)
async def shout(ref, side, _):
    replies = [{"word": "aye"}, {"word": "nay"}]
    answers = await ref.ask_all(
        Question(other, Offer("toy.reply", replies)) for other in ref.table.after(side)
    )
    ref.rule("toy.shout", " ".join(f"{who}:{answer['word']}" for who, answer in answers.items()))


@rules.performs(Hide)
async def hide(ref, side, action):
    with ref.sealed(side, f"plan-{side}"):
        ref.record(out.Noted(f"plan-{side}", action.word))


@rules.performs(Show)
async def show(ref, side, _):
    ref.reveal(f"plan-{side}")


@rules.performs(Pass)
async def pass_on(ref, side, _):
    ref.later("toy.next-turn")


@rules.on(SideLeft)
async def skip(ref, left):
    if left.side == ref.table.active and len(ref.table.in_play()) > 1:
        ref.later("toy.next-turn")


@rules.task("toy.next-turn")
async def next_turn(ref, _):
    table = ref.table
    side = table.after(table.active)[0]
    new_round = table.order.index(side) < table.order.index(table.active)
    if new_round and table.is_last_round(table.number("rounds")):
        ref.end_on_points("toy.end")
    ref.begin_turn(table.round + new_round, side)


GAME = BaseGame(
    "toy",
    "toy",
    "inch",
    Path(__file__).parent,
    {"screen": rules, "table": rules},
    {"band": Army("toy", "Band", (Profile("Band", 10, 5),))},
    ("wood",),
    ("tired",),
    (
        Setting("needed", 7, least=2, most=13, rules=("toy.hit",)),
        Setting("pace", 500, most=1000, rules=("toy.step",)),
        Setting("rounds", 3, least=1, most=20),
    ),
)


def too_dear(army, settings):
    return [Text("toy.too-dear")] if army.points > 100 else []


def scenario(name, sides):
    return Scenario(
        name,
        GAME,
        (),
        (2, 4),
        sides,
        Rulebook(),
        Layout(12000, 12000),
        lambda *_: FirstSuggestions(),
        (),
        too_dear,
    )


TOY, TEAMS = scenario("toy", None), scenario("toy-teams", 2)


def register_toys(monkeypatch):
    monkeypatch.setattr(registry, "_registered", {TOY.id: TOY, TEAMS.id: TEAMS})


class Evening:
    """Four people, unless told otherwise, who have sat down and begun."""

    def __init__(
        self, players=4, mode="screen", dice="server", teams=False, begin=True, key=b"k", **settings
    ):
        settings = {name.replace("_", "-"): value for name, value in settings.items()}
        scenario = registry.find_scenario(TEAMS.id if teams else TOY.id)
        self.game = Game.create(scenario, "game", key * 32, players, mode, dice, settings, 1000)
        self.now, self._ids = 1000, count()
        for seat in range(1, players + 1):
            self.game.take_seat(f"Player {seat}", self.now)
        for seat in range(1, players + 1) if begin else ():
            self.do(seat, "kernel.army")
        for seat in range(1, players + 1) if begin else ():
            self.do(seat, "kernel.ready")

    @property
    def history(self):
        return self.game.history

    @property
    def table(self):
        return self.history.table

    def offer(self, seat, kind, piece=None):
        return next(o for o in self.game.menu(seat).offers if o.kind == kind and piece in (None, o.subject))

    def kinds(self, seat):
        return {offer.kind for offer in self.game.menu(seat).offers if not offer.aside}

    def awaited(self):
        return [awaited.seat for awaited in self.game.awaited()]

    def do(self, who, kind, piece=None, /, sender=None, **answer):
        offer = self.offer(who, kind, piece)
        answer = answer or (offer.suggestions[0] if offer.suggestions else {})
        return self.game.act(sender or who, offer.id, answer, f"id{next(self._ids)}", None, self.now, who)

    def attack(self, seat=1, piece="A1", target="B1"):
        """Returns the line of the ruling on the hit."""
        self.do(seat, "toy.attack", piece, target=target)
        self.do("ABCD".index(target[0]) + 1, "toy.duck")
        return self.last(Ruled, rule="toy.hit")

    def challenge(self, seat, of, kind, **remedy):
        challenge = {"kind": "challenge", "of": of, "remedy": {"kind": kind} | remedy}
        return self.do(seat, "kernel.challenge", challenge=challenge, reason="Look again")

    def all_agree(self):
        while self.history.ledger.open_motion:
            self.do(self.history.ledger.open_motion.undecided()[0], "kernel.vote", agree=True)

    def wait(self, seconds):
        self.now += seconds
        self.game.lapse(self.now)

    def lines(self, kind, /, **fields):
        events = ((seq, self.history.event(seq)) for seq in range(1, self.history.seq + 1))
        return [
            seq
            for seq, e in events
            if isinstance(e, kind) and all(getattr(e, k) == v for k, v in fields.items())
        ]

    def last(self, kind, /, **fields):
        return self.lines(kind, **fields)[-1]

    def latest(self, kind, **fields):
        return self.history.event(self.last(kind, **fields))

    def faces(self):
        return [self.history.event(seq).faces for seq in self.lines(Rolled, motion=None)]

    def restart(self):
        self.game = Game(History(self.history.lines))
        self.game.recover()

    def finish(self):
        while not self.game.ended:
            seat = self.awaited()[0]
            self.do(seat, self.game.menu(seat).offers[0].kind)

    def record(self):
        """As it is exported: without what is stored beside the lines."""
        return [line.with_secret(None) for line in self.history.lines]

    def problems(self):
        return audit(self.record()).problems
