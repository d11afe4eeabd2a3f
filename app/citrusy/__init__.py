"""Citrusy: a daily nine-card solitaire, and the server that keeps its scores honest."""

__version__ = "1.2.0"
