"""A whole event in browsers: an organiser's laptop, a judge, the hall screen and five phones."""

import re

from playwright.sync_api import expect

from tests.server.client import call
from tests.server.tournaments.hall import TableGame, concede

NAMES = ["Anna", "Jörg", "Jörg", "<b>Kim</b>", "Maximiliane Oberhuber"]


def link_shown(device):
    return device.page.get_by_label("Link", exact=True).last.input_value()


def close(device):
    device.tap(device.page.get_by_role("button", name="Schließen").last)


def running_game(server, tournament, phones):
    """The game of those phones, played over sockets of the test's own."""
    tokens = [
        phone.page.evaluate("JSON.parse(localStorage['schiri.tournaments'])")[tournament] for phone in phones
    ]
    seats = [
        call(server, "GET", f"/api/tournaments/{tournament}", kept["token"]).json()["seat"] for kept in tokens
    ]
    return TableGame(server, seats)


def test_an_event_from_registration_to_standings(device, server, tmp_path):
    desk, hall, judge = device(phone=False, lang="de"), device(phone=False, lang="de"), device(lang="de")
    desk.visit("/").tap(desk.page.get_by_role("link", name="Turnier ausrichten"))
    desk.page.get_by_label("Name des Turniers").fill("Herbstturnier")
    for _ in range(3):
        desk.tap("Runde 1 entfernen")
    desk.page.get_by_label("Runde 1", exact=True).select_option("river")
    desk.tap("Schiri würfelt")
    desk.tap("Turnier anlegen")
    invitation, tournament = link_shown(desk), desk.page.url.rpartition("/")[2]
    desk.tap("Hallenbildschirm")
    desk.see("Auf diesem Bildschirm zeigen")
    hall.visit(link_shown(desk)).see("Zum Anmelden scannen")
    close(desk)

    phones = {}
    for name in NAMES:
        phone = device(lang="de").visit(invitation)
        phone.page.get_by_label("Dein Name").fill(name)
        phone.tap("Anmelden")
        name += " 2" * (name in phones)
        phone.see(f"Du bist dabei, {name}.")
        phones[name] = phone
    phone.tap("Liste abgeben")
    phone.tap(phone.page.locator("h3 + .options button").first)
    phone.see("Liste ändern")
    hall.see("<b>Kim</b>")

    desk.tap("Spieler")
    desk.page.get_by_label("Schiedsrichter").fill("Ute")
    desk.tap("Ernennen")
    judge.visit(link_shown(desk)).see("Herbstturnier")
    close(desk)
    desk.tap("Leitung")
    desk.tap("Runde 1 auslosen")
    seats = desk.page.locator("dialog td button")
    expect(seats).to_have_count(5)
    order = [text.strip() for text in seats.all_inner_texts()]
    desk.tap(seats.nth(0))
    desk.tap(seats.nth(4))
    expect(seats.nth(0)).to_have_text(order[4])
    desk.tap("Veröffentlichen")
    rests, b, c, d, a = order
    phones[rests].see("du hast ein Freilos")
    phones[a].see(f"Runde 1, Tisch 1, gegen {b}")
    desk.tap("Uhr starten")
    desk.page.get_by_label("Durchsage", exact=True).fill("Mittagessen um 13 Uhr")
    desk.tap("Durchsagen")
    hall.see("Mittagessen um 13 Uhr")
    expect(hall.page.get_by_role("timer")).to_have_text(re.compile(r"1:5\d:\d\d|2:00:00"))
    phones[a].see("Mittagessen um 13 Uhr")

    phones[a].tap(phones[a].page.get_by_role("link", name="Partie öffnen"))
    with running_game(server, tournament, [phones[a], phones[b]]) as match:
        while b'"type":"turn-began"' not in match.record():
            match.play(1)
        phones[a].catch_up(len(match.tabs[0].device.lines))
        phones[a].tap("Schiedsrichter rufen")
        judge.tap("Ich gehe hin")
        phones[a].see("Ute ist unterwegs.")
        desk.see("Ute ist unterwegs.")
        assert judge.accessibility_faults() == []
        judge.tap("Erledigt")
        concede(match, 2)
    phones[b].see(f"({a} gewinnt)")

    phones[c].tap("Auf Papier gespielt? Ergebnis eintragen")
    phones[c].page.get_by_role("textbox", name=c, exact=True).fill("450")
    phones[c].tap("Speichern")
    phones[d].see(f"{c} 450")
    phones[d].tap("Bestätigen")
    judge.see("Das Turnier ist zu Ende.")
    judge.tap(f"{c} – {d}")
    judge.page.get_by_role("textbox", name=d, exact=True).fill("450")
    judge.page.get_by_label("Grund").fill("Zeile vertauscht")
    judge.tap("Speichern")

    phones[d].see("450 : 450")
    phones[d].tap(c)
    phones[d].see("Ute: 450 : 450 – Zeile vertauscht")
    hall.see("450 : 450")
    rows = hall.page.locator("table").last.locator("tbody tr").all_inner_texts()
    assert dict(row.split("\t")[1:] for row in rows) == {a: "3", rests: "3", c: "1", d: "1", b: "0"}

    desk.tap("Mehr")
    with desk.page.expect_download() as saved:
        desk.tap("Eine Seite mit allen Partien")
    saved.value.save_as(page := tmp_path / "tournament.html")
    desk.visit(f"/t/{tournament}/print").see("Nach Tischen")
    desk.context.set_offline(True)
    desk.page.goto(page.as_uri())
    desk.see("<b>Kim</b>")
    desk.tap("Nachspielen")
    expect(desk.page.frame_locator("iframe").get_by_text(a).filter(visible=True).first).to_be_visible()
