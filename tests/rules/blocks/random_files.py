"""Scenario files made by chance from the blocks' forms, and mended until Schiri takes them."""

import json
from random import Random

from schiri_rules.blocks import ScenarioError, read_scenario
from schiri_rules.blocks.forms import forms

GAMES = ("warhammer", "warmaster", "infinity")
IDS = ("one", "two", "three")
TEXTS = ("Plain", "{unit} <b>& {side:a|b}", {"de": "Nur deutsch"}, {"en": "Both", "de": "Beide"})
WRITTEN = {
    "length": (0, 2, "3 in", "10 cm", '8"', "40 mm", 14.5),
    "coordinate": ("50%", "1/3", "30 cm", "-40 cm", 20),
    "dice": (1, 3, "D6", "2W6+1"),
    "dice-length": (8, "3D6 in", "D3 x 10 cm"),
    "name": TEXTS,
    "prose": TEXTS,
    "id": IDS,
    "flag": (True, False),
}
LIKELY = {"marker", "action", "score", "success", "carry", "of", "each", "area", "site", "needs", "strength"}


def as_toml(value, top=True):
    if isinstance(value, dict):
        pairs = [f"{key} = {as_toml(part, False)}" for key, part in value.items()]
        return "\n".join(pairs) if top else "{" + ", ".join(pairs) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(as_toml(part, False) for part in value) + "]"
    return json.dumps(value)


class Author:
    def __init__(self, seed):
        self.random, self.game = Random(seed), GAMES[seed % len(GAMES)]
        self.forms = forms(self.game, "en")
        self.file = self.block("Design") | {"id": f"random-{seed}", "game": self.game, "rounds": 2}

    def block(self, name):
        chance = 0.1 if name == "Who" else 0.25
        return {
            field.key: self.value(field.control)
            for field in self.forms[name].fields
            if field.required
            or self.random.random() < (0.8 if field.key in LIKELY and name != "Who" else chance)
        }

    def value(self, control):
        random = self.random
        match control.kind:
            case "block":
                return self.block(control.block)
            case "list":
                return [self.value(control.item) for _ in range(random.randint(1, 3))]
            case "pair":
                return [self.value(control.item), self.value(control.item)]
            case "number":
                return random.randint(max(control.least, -1), min(control.most, max(control.least + 1, 3)))
            case "choice":
                words = [option.value for option in control.options]
                return random.choice(
                    IDS if control.ids_from and (not words or random.random() < 0.7) else words
                )
        return random.choice(WRITTEN[control.kind])

    def strike(self, path):
        """Takes out what a problem points at or, if that is missing, the block around it."""
        holders = [self.file]
        for step in path:
            try:
                holders.append(holders[-1][step])
            except LookupError:
                break
        if len(holders) < 2:
            return False
        del holders[-2][path[len(holders) - 2]]
        return True

    def scenario(self):
        """None if the file stays refused. Every refusal must say something in both languages."""
        while True:
            try:
                return read_scenario(as_toml(self.file).encode())
            except ScenarioError as error:
                assert "" != error.message("de") != error.message("en")
                if not self.strike(error.problems[0].path):
                    return None
