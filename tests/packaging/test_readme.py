import re
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text("utf-8")


def test_the_readmes_schiri_commands_work_in_their_order(tmp_path):
    commands = re.findall(r"^schiri (.+)$", README, re.MULTILINE)
    assert len(commands) == 4
    for command in commands:
        arguments = shlex.split(command, comments=True)
        done = subprocess.run(
            [sys.executable, "-m", "schiri_server", *arguments], cwd=tmp_path, capture_output=True
        )
        assert (done.returncode, bool(done.stdout)) == (0, True), done.stderr


def test_every_link_between_the_pages_leads_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [
        (page, link) for page in pages for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))
    ]
    assert len(links) > 20
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
