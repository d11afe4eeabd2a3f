"""The product's time limits, changed for one test."""

import sys

import citrusy.db.postgres.database  # noqa: F401

# A module that was loaded only later would keep the change for good.


def set_limit(monkeypatch, name, value):
    """Set a constant in every module that defines or imports it. Other processes keep theirs."""
    holders = [
        module
        for path, module in list(sys.modules.items())
        if path.startswith("citrusy.") and name in vars(module)
    ]
    assert holders, f"Citrusy has no {name}"
    for module in holders:
        monkeypatch.setattr(module, name, value)
