"""Changing a record as a forger would."""

import json
from hashlib import sha256

from schiri_events.record_file import read_record


def rows(lines):
    return [json.loads(line.data) for line in lines]


def rechained(events):
    prev, lines = "0" * 64, []
    for seq, event in enumerate(events, 1):
        lines.append(
            json.dumps(event | {"seq": seq, "prev": prev}, separators=(",", ":"), ensure_ascii=False).encode()
        )
        prev = sha256(lines[-1]).hexdigest()
    return read_record(b"\n".join(lines))
