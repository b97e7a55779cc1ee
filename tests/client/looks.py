"""What must hold on every page."""

import re

from playwright.sync_api import expect

from tests.client.devices import Device

_SMALL_CONTROLS = """() => [...document.querySelectorAll("button, a, select, input, summary")]
  .map((control) => (control.closest("label.toggle, label.button") ?? control))
  .filter((control) => control.checkVisibility({ visibilityProperty: true }))
  .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
  .map((control) => control.outerHTML.slice(0, 120))"""
RAW_ID = re.compile(
    r"\b(?:kernel|hunt|wh|wm|inf|raid|word|field|input|setting)\.[a-z]\S*|\{\w+\}|\b[A-D]\d+\b|undefined"
)


def inspect(device: Device) -> None:
    page = device.page
    expect(page.locator(".loading")).to_have_count(0)
    assert device.accessibility_faults() == []
    assert RAW_ID.findall(re.sub(r"\dD\d+|\bD(6|20)\b", "", page.inner_text("body"))) == []
    if device.phone:
        assert page.evaluate(_SMALL_CONTROLS) == []
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def inspect_sheet(device: Device) -> None:
    expect(device.page.get_by_role("dialog")).to_be_visible()
    inspect(device)
    device.page.keyboard.press("Escape")
    expect(device.page.get_by_role("dialog")).to_have_count(0)
