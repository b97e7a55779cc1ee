"""Army lists: reading them from the files that players have, and writing them back.

A format's reader turns a file into a `StatedList` in the list's own words. A base game's dialect turns that
into an `Army` in the words of its rules.
"""

from .club import NO_CLUB, Club, read_club, with_meanings
from .dialects import GAMES
from .export import EXPORT_FORMATS, ListFile, write_list
from .glossary import Glossary, glossary
from .limits import MAX_BYTES
from .messages import UnreadableList
from .profiles import FilledArmy, ProfileWish, fill_profiles
from .proposals import RuleToTeach, proposals
from .reading import Entry, Note, Reading, read_list

__all__ = [
    "EXPORT_FORMATS",
    "GAMES",
    "MAX_BYTES",
    "NO_CLUB",
    "Club",
    "Entry",
    "FilledArmy",
    "Glossary",
    "ListFile",
    "Note",
    "ProfileWish",
    "Reading",
    "RuleToTeach",
    "UnreadableList",
    "fill_profiles",
    "glossary",
    "proposals",
    "read_club",
    "read_list",
    "with_meanings",
    "write_list",
]
