"""The companion at the table, where the miniatures are the truth."""
