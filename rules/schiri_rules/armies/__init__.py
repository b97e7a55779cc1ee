"""Army lists: reading them from the files that players have, and writing them back.

A format's reader turns a file into a `StatedList` in the list's own words. A base game's dialect turns that
into an `Army` in the words of its rules.
"""

from .dialects import GAMES
from .export import EXPORT_FORMATS, ListFile, write_list
from .glossary import Glossary, glossary
from .limits import MAX_BYTES
from .messages import UnreadableList
from .profiles import FilledArmy, ProfileWish, fill_profiles
from .reading import Entry, Note, Reading, read_list

__all__ = [
    "EXPORT_FORMATS",
    "GAMES",
    "MAX_BYTES",
    "Entry",
    "FilledArmy",
    "Glossary",
    "ListFile",
    "Note",
    "ProfileWish",
    "Reading",
    "UnreadableList",
    "fill_profiles",
    "glossary",
    "read_list",
    "write_list",
]
