"""Home-made tables, as people really save them."""

import csv
import io
from datetime import date
from pathlib import Path

import pytest
from openpyxl import Workbook

from schiri_rules.armies import read_list
from schiri_rules.warhammer.troops.samples import stat_line
from schiri_rules.warhammer.troops.vocabulary import PROFILE_STATS
from tests.rules.armies.lists import SHEET, cause, notes, refusal, summary

ROWS = list(csv.reader(io.StringIO(SHEET)))


def saved(rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue()


def workbook(*sheets):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


VARIANTS = {
    "semicolons and decimal commas": saved(ROWS, ";").replace(".5", ",5"),
    "quoted decimal commas": saved([[cell.replace(".5", ",5") for cell in row] for row in ROWS]),
    "tabs": saved(ROWS, "\t"),
    "a delimiter line": "sep=;\n" + saved(ROWS, ";"),
    "a title and empty rows": "Meine Armee, Stand Mai\n\n,,,\n" + SHEET.replace("\n", "\n,,\n\n"),
    "a header in capitals": saved([[cell.upper() for cell in ROWS[0]], *ROWS[1:]]),
    "padding": "\n".join(" ; ".join(f'"{cell}"' for cell in row) for row in ROWS),
    "an empty first column": saved([["", *row, ""] for row in ROWS]),
    "the columns reversed": saved([row[::-1] for row in ROWS]),
    "a repeated header": saved([*ROWS[:2], ROWS[0], *ROWS[2:]]),
    "a total": SHEET + "Zwischensumme,,287\nSumme,32,287\n",
    "a total without a name": SHEET + ",,287\n",
    "units after numbers": SHEET.replace(",62,", ",62 Pkt.,").replace(",20,", ",20x,"),
    "fenced for a chat": f"```csv\n{SHEET}```\n",
    "old Mac line ends": SHEET.replace("\n", "\r"),
    "English headings": saved(
        [
            ["Unit", "Models", "Points", "Slot", *PROFILE_STATS, "Gear"],
            *ROWS[1:],
        ]
    ),
    "a workbook": workbook(
        [["Notizen"]], [["Armeeliste"], [], *ROWS[:2], [*ROWS[2][:2], 142.5, *ROWS[2][3:]], ROWS[3]]
    ),
    **{
        name: SHEET.encode(name)
        for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac_roman", "cp850")
    },
}


def test_a_german_w_is_toughness_and_lp_is_wounds():
    reading = read_list(SHEET)
    assert summary(reading) == [("Vogt Jörg", 62, 1), ("Speerträger", 142.5, 20), ("Moorläufer", 82.5, 11)]
    reeve, spears, runners = reading.army.units
    assert (reeve.stats, reeve.slot, reeve.weapons) == (
        stat_line("4 5 5 4 4 2 5 3 8"),
        "hero",
        ("heavy-armour", "shield"),
    )
    assert (spears.weapons, spears.traits, runners.traits) == (
        ("spear", "shield"),
        ("musician",),
        ("skirmisher",),
    )


def test_half_points_are_rounded_so_that_the_total_stays():
    reading = read_list(SHEET)
    assert (reading.points, reading.army.points, notes(reading)) == (287, 287, ["rounded"])


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_reads_as_the_clean_file(variant):
    clean, reading = read_list(SHEET), read_list(VARIANTS[variant])
    told = [note for note in reading.notes if note.text.key != "list.encoding-assumed"]
    assert (reading.army, reading.entries, told) == (clean.army, clean.entries, list(clean.notes))
    assert len(reading.notes) - len(told) == (variant in ("cp1252", "mac_roman", "cp850"))


@pytest.mark.parametrize(
    ("header", "stat"),
    [
        ("Unit,Points,T,W", "W"),
        ("Unit,Points,LP,W", "T"),
        ("Einheit,Punkte,S,W", "T"),
        ("Einheit,Punkte,WS,W", "W"),
    ],
)
def test_the_whole_header_settles_what_w_means(header, stat):
    assert read_list(f"{header}\nOgre,35,9,2").army.units[0].stats[stat] == 2


@pytest.mark.parametrize(
    ("table", "why", "where"),
    [
        ("Unit,Points,KG,Ld,W\nOgre,35,3,7,4", "ambiguous-w", "W"),
        ("Unit,Models,Points\nOgres,3,10,5", "too-many-cells", "Line 2"),
        ("Unit,Models,Points\n\nOgres,3,lots", "not-a-number", "Line 3: Ogres, Points"),
        ("Unit,Models,Points\nOgres,2.5,70", "not-a-count", "2.5"),
        ("Unit,Models,Points\nOgres,0,70", "not-a-count", "Line 2"),
        ("Unit;Points\nOgres;1.250", "ambiguous-number", "1.250"),
        ("Unit,Points\nOgres,NaN", "not-a-number", "NaN"),
        ("Unit,Models,Points\n,3,70", "nameless-row", "Line 2"),
        ('Unit,Points\nRats,5\n"Ogres,70\nTrolls,80', "bad-quote", "line 3"),
        ("Unit,Points,Cost\nOgres,70,35", "column-twice", "Cost"),
        ("Unit,Models\nOgres,3", "no-points-column", "Models"),
        ("Unit,Models,Points\nOgres;3;70", "other-delimiter", "Line 2"),
        ("Unit,Points,Part\nPony,,Mount", "bad-part", "Line 2"),
        ('// exported\n{"roster": {}}', "bad-json", "line 1"),
        ("Ogres,3,70", "unknown-format", "Unit and Points"),
        (workbook([["Unit", "Points", "MOV", "WIP"], ["Guard", 11, date(2020, 4, 4), 12]]), "date", "MOV"),
        (workbook([["Ogres", 70]]), "no-header", "Unit and Points"),
    ],
    ids=lambda value: value if isinstance(value, str) else "workbook",
)
def test_what_could_be_misread_is_refused_with_its_place(table, why, where):
    assert cause(table) == why
    assert where in str(refusal(table))


@pytest.mark.parametrize("written", ["1.273", '"1,273"', "1 273", "1'273", '"1.273,00"', "1.273e3"])
def test_thousands_may_be_marked(written):
    assert read_list(f"Unit,Points\nHorde,{written}").points == 1273


def test_what_is_not_read_is_told():
    reading = read_list("Unit,Points,Painted\nOgres,70,yes\nTrolls,,no\nWritten in May\nTotal,1.000")
    assert notes(reading) == ["game-assumed", "column-ignored", "no-points", "row-ignored", "other-total"]
    assert summary(reading) == [("Ogres", 70, 1), ("Trolls", 0, 1)]


def test_a_slot_that_is_not_understood_is_told():
    reading = read_list("Unit,Models,Points,Slot\nSpears,20,１４０．０,Kern\nOgres,3,105,Elitte")
    assert [(unit.points, unit.slot) for unit in reading.army.units] == [(140, "core"), (105, "")]
    assert notes(reading) == ["game-assumed", "slot-unknown"]


def test_prices_by_the_model_are_multiplied_and_sections_give_slots():
    reading = read_list("Unit,Models,Points per model\nCore units\nSpears,20,7\nRare\nOgres,3,35")
    assert [(unit.points, unit.slot) for unit in reading.army.units] == [(140, "core"), (105, "rare")]


def test_a_full_command_brings_a_champion_with_one_more_attack():
    (spears,) = read_list(saved([ROWS[0], [*ROWS[2][:-1], "volles Kommando"]])).army.units
    assert (spears.traits, spears.parts[0].stats) == (
        ("standard", "musician"),
        stat_line("4 3 3 3 3 1 3 2 7"),
    )


def test_the_headings_tell_the_base_game():
    (archers,) = read_list("Unit,Points,Type,Attacks,Hits,Armour\nArchers,55,Infantry,3/1,3,0").army.units
    assert (archers.stats, archers.models) == ({"attacks": 3, "shots": 1, "hits": 3}, 3)
    guards = read_list("Name;Anzahl;Punkte;MOV;WIP;BTS\nGuard;2;22;15-10;12;-3").army.units
    assert [(unit.points, unit.stats) for unit in guards] == [
        (11, {"mov": 6, "mov2": 4, "wip": 12, "bts": -3})
    ] * 2
    assert read_list("Unit,Points\nPikes,45", "warmaster").army.game == "warmaster"
    assert cause(SHEET, "warmaster") == "other-game"


def test_the_manuals_example_is_ready_for_the_screen():
    manual = (Path(__file__).parents[3] / "docs" / "armies.md").read_text("utf-8")
    reading = read_list(manual.split("```csv")[1].split("```")[0])
    assert [(unit.troop, unit.stats["M"], unit.parts[0].slot) for unit in reading.army.units] == [
        ("cavalry", 8, "mount"),
        ("infantry", 4, "champion"),
    ]
    assert (reading.points, notes(reading), notes(reading, "missing")) == (229, [], [])


def test_a_spanish_list_in_windows_1252_keeps_its_accents():
    file = Path(__file__).with_name("spanish-windows-1252.csv")
    assert summary(read_list(file.read_bytes())) == [("Guardia Real de Aragón y Cádiz", 80, 10)]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
def test_a_wide_encoding_is_read_also_if_the_list_is_mostly_figures(encoding):
    sheet = "Unit,Models,Points\n" + "Jäger,10,100\n" * 20
    assert summary(read_list(sheet.encode(encoding))) == [("Jäger", 100, 10)] * 20


def test_pasted_text_is_taken_as_it_is():
    assert summary(read_list("Unit,Points\nÃ¤ Витязи,5")) == [("Ã¤ Витязи", 5, 1)]
