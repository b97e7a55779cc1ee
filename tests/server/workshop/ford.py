"""A small scenario file, and the way to a server with it."""

from tests.server.client import call

FORD = """# Our club's own.
id = "ford"
game = "warmaster"
name = { en = "The ford", de = "Die Furt" }
rounds = 2

[[marker]]
id = "stone"
name = "Stone"
at = [["50%", "50%"]]
hold = { within = 20 }

[[score]]
id = "stones"
count = "held"
of = "stone"
each = 3
"""


def ford(id="ford", name="The ford", rounds=2):
    return FORD.replace('"ford"', f'"{id}"').replace("The ford", name).replace("s = 2", f"s = {rounds}")


def post(server, text, token=None, **more):
    return call(server, "POST", "/api/scenarios", token, content=text.encode(), **more)


def upload(server, text, token=None):
    reply = post(server, text, token)
    assert reply.status_code == 201, reply.text
    return reply.json()["id"]


def listed(server):
    return [scenario["id"] for scenario in call(server, "GET", "/api/scenarios").json()]


def title(server, reference, id=None):
    return call(server, "GET", f"/api/catalogue/en/{reference}").json()["phrases"][
        f"scenario.{id or reference}"
    ]
