"""Bots for any Warhammer scenario, which tells them its `Aims`."""
