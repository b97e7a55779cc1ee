"""The rules that a design comes to, in both modes.

Records hold a scenario's file and not these rules, so a change to what they record is a mend.
"""
