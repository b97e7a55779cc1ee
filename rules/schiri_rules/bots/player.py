"""Lets a scenario's strategy, or chance, answer for a seat."""

from collections.abc import Sequence
from random import Random

from schiri_events.values import Answer, Seat, Side
from schiri_rules.kernel import forms
from schiri_rules.kernel.disputes.out_of_turn import VOTE
from schiri_rules.kernel.game import Game
from schiri_rules.kernel.offers import Draft, Offer, Question
from schiri_rules.kernel.referee import THROW
from schiri_rules.kernel.rulebook import Decision, Situation
from schiri_rules.kernel.scenario import Strategy

ASIDE_CHANCE = 0.25
DRAG_CHANCE = 0.6


def open_offers(game: Game, seat: Seat) -> list[Offer]:
    """What the seat is asked for. After the end that can still be a vote, although it is an aside."""
    return [offer for offer in game.menu(seat).offers if not offer.aside or offer.kind == VOTE]


def is_kernels(offer: Offer) -> bool:
    return offer.kind.startswith("kernel.")


def first_suggestion(game: Game, seat: Seat) -> Decision:
    offer = open_offers(game, seat)[0]
    return Decision(offer, offer.suggestions[0])


class BotPlayer:
    """Plays all bot seats of one game. If its decision is refused, send `first_suggestion` instead."""

    def __init__(self, game: Game, random: Random, strategy: Strategy | None = None) -> None:
        self.game = game
        self._strategy = strategy or game.scenario.bot(game.history.header.mode, random)

    def decide(self, seat: Seat) -> Decision | None:
        """None if the game does not wait for this seat."""
        game, ledger = self.game, self.game.history.ledger
        offers, side = open_offers(game, seat), ledger.side_of(seat)
        if not offers or side is None:
            return None
        if not ledger.started or ledger.open_motion or offers[0].kind == THROW:
            return first_suggestion(game, seat)
        offers += [offer for offer in game.menu(seat).offers if offer.aside and not is_kernels(offer)]
        situation = game.runner.situation(side)
        decision = self._strategy.decide(situation, side, offers, game.runner.question_for(side))
        return decision or first_suggestion(game, seat)


class FirstSuggestions:
    def decide(
        self, situation: Situation, side: Side, offers: Sequence[Offer], question: Question | None
    ) -> Decision | None:
        return None


class RandomPlay:
    """For testing. It sends only what the game has called legal: suggestions, and the answers of previews."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def decide(
        self, situation: Situation, side: Side, offers: Sequence[Offer], question: Question | None
    ) -> Decision | None:
        with_asides = self._random.random() < ASIDE_CHANCE
        offer = self._random.choice([o for o in offers if o.suggestions and (with_asides or not o.aside)])
        dragged = (
            self._drag(situation, side, offer, question) if self._random.random() < DRAG_CHANCE else None
        )
        return Decision(offer, self._random.choice(offer.suggestions) if dragged is None else dragged)

    def _drag(
        self, situation: Situation, side: Side, offer: Offer, question: Question | None
    ) -> Answer | None:
        if not offer.previews or not any(
            isinstance(field, forms.Route | forms.Spot) for field in offer.fields
        ):
            return None
        table, random = situation.table, self._random
        draft = Draft(target=(random.randrange(table.width), random.randrange(table.depth)))
        if question and question.preview:
            return question.preview(draft).answer
        return situation.rules.previewers[offer.kind](situation, side, offer.subject, draft).answer
