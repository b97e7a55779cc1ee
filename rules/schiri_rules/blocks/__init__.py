"""Scenarios made of typed blocks, as a TOML file states them. `docs/scenario-files.md` is the manual.

design      the blocks
reading     from a file to a `Design`, or to its problems
forms       the blocks' types as forms
vocabulary  a base game's words
"""
