"""Weighs ranked games for signs that a player knew the pile, and asks staff to look."""
