"""Names, lengths, dice and troops as words of one language."""

from collections.abc import Iterable, Iterator

from schiri_events.values import MM
from schiri_events.wording import Language, in_language, say
from schiri_rules.kernel.catalogue import Catalogue

from ..design import values
from ..design.troops import ANYONE, Harm, Who
from ..forms import option_label
from ..play.plan import Plan
from ..reading.problems import AUTHOR_TEXTS

Sentences = Iterator[str]


class Writer:
    def __init__(self, plan: Plan, language: Language) -> None:
        self.plan, self.design, self.language = plan, plan.design, language
        self.lengths = Catalogue(language, plan.unit, {}, {})

    def knows(self, key: str) -> bool:
        return f"say.{key}" in AUTHOR_TEXTS.phrases

    def raw(self, key: str) -> str:
        return AUTHOR_TEXTS.phrases[f"say.{key}"][self.language]

    def say(self, key: str, /, **args: object) -> str:
        return say(self.raw(key), args, self.language)

    def own(self, wording: values.Wording | None) -> str:
        """An author's words. An invisible joiner keeps their braces from being read as placeholders."""
        text = in_language(wording, self.language) if isinstance(wording, dict) else wording or ""
        return " ".join(text.split()).replace("{", "{\N{WORD JOINER}")

    def name(self, block: object) -> str:
        return (
            self.own(getattr(block, "name", None))
            or str(getattr(block, "id", "")).replace("-", " ").capitalize()
        )

    def word(self, word: str) -> str:
        return option_label(self.design.game, word, self.language)

    def listed(self, words: Iterable[str], link: str = "and") -> str:
        *others, last = words
        return self.say(link, others=tuple(others), last=last) if others else last

    def length(self, written: float | str) -> str:
        """In the base game's unit, but a base's size stays in millimetres."""
        size = self.plan.length(written)
        is_in_mm = str(written).strip().lower().endswith("mm") and size % MM == 0 and size < 100 * MM
        return f"{size // MM} mm" if is_in_mm else self.lengths.show_length(size)

    def throw(self, throw: values.Throw) -> str:
        dice = self.say("dice", count=throw.dice if throw.dice > 1 else "", sides=throw.sides)
        return (
            f"{dice}+{throw.plus}" if throw.dice and throw.plus else dice if throw.dice else str(throw.plus)
        )

    def stretch(self, written: float | str) -> str:
        throw = values.stretch(written, self.plan.unit)
        step = self.lengths.show_length(throw.times)
        if step in ("1″", "1 cm"):
            return self.throw(throw) + step[1:]
        return f"{self.throw(throw)} × {step}" if throw.dice else step

    def spots(self, positions: Iterable[values.Position]) -> str:
        def along(written: float | str, axis: str) -> str:
            plain = str(written).strip()
            if "%" in plain or "/" in plain:
                return self.say(f"share.{axis}", share=plain)
            is_far = plain.startswith(("-", "−"))
            return self.say(f"{'far' if is_far else 'near'}.{axis}", length=self.length(plain.lstrip("-−")))

        return "; ".join(f"{along(x, 'x')}, {along(y, 'y')}" for x, y in positions)

    def place(self, place: str | None, whose: str | None = None, state: str | None = None) -> str:
        if (objective := self.design.objectives.get(place or "")) is None:
            return self.word(place or "")
        states = [self.name(each) for each in getattr(objective, "states", ()) if each.id == state]
        notes = [*states, *([self.say(f"whose.{whose}")] if whose else [])]
        return self.say("quoted", name=self.name(objective)) + (f" ({', '.join(notes)})" if notes else "")

    def who(self, who: Who) -> str:
        parts = [self.say("who.only", words=self.listed(map(self.word, who.only), "or"))] if who.only else []
        parts += [self.say("who.needs", words=self.listed(map(self.word, who.needs)))] if who.needs else []
        parts += (
            [self.say("who.never", words=self.listed(map(self.word, who.never), "or"))] if who.never else []
        )
        least = {"models": who.least_models, "strength": who.least_strength, "points": who.least_points}
        parts += [self.say(f"who.{key}", least=number) for key, number in least.items() if number]
        return "; ".join(parts) or self.say("who.all")

    def counts(self, who: Who, key: str = "counts") -> Sentences:
        if who != ANYONE:
            yield self.say(key, who=self.who(who))

    def reach(self, within: float | str) -> str:
        return (
            self.say("within", length=self.length(within))
            if self.plan.length(within)
            else self.say("touching")
        )

    def hits(self, harm: Harm) -> str:
        hits = self.throw(values.amount(harm.hits))
        told = self.say(f"hits.{self.design.game}", hits=1 if hits == "1" else hits, strength=harm.strength)
        return told + (f" ({self.word(harm.ammo)})" if harm.ammo else "")
