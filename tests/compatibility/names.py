"""The names that programs use: public Python names, commands with their flags, and settings."""

import importlib
import inspect
from dataclasses import is_dataclass

import typer.main

from citrusy.asgi import Settings
from citrusy.cli import app as command_line

PUBLIC_MODULES = ("citrusy.engine", "citrusy.solver", "citrusy.asgi")


def current_names():
    """Each name with its parameters. `x` is needed, `x=` is not, and `*x` goes only by name."""
    names = dict(_commands("citrusy", typer.main.get_command(command_line)))
    names |= {f"CITRUSY_{field.upper()}": [] for field in Settings.model_fields}
    for module in map(importlib.import_module, PUBLIC_MODULES):
        for name in module.__all__:
            names |= _python_names(f"{module.__name__}.{name}", vars(module).get(name))
    return names


def broken_names(old, new):
    return [name for name in old if name not in new or not _still_fits(old[name], new[name])]


def _still_fits(old, new):
    """Every call that fitted the old parameters fits the new ones."""
    in_order = [[p.strip("=") for p in each if not p.startswith("*")] for each in (old, new)]
    needed = [{p.strip("*") for p in each if not p.endswith("=")} for each in (old, new)]
    return (
        in_order[1][: len(in_order[0])] == in_order[0]
        and {p.strip("*=") for p in old} <= {p.strip("*=") for p in new}
        and needed[1] <= needed[0]
    )


def _python_names(name, value):
    if not inspect.isclass(value) or value is Settings:
        return {name: _parameters(value)}
    # A Game comes from `Game.deal`: its constructor takes private fields.
    made_by_users = is_dataclass(value) and not any(f[0] == "_" for f in value.__match_args__)
    names = {name: _parameters(value.__init__)[1:] if made_by_users else []}
    for member in sorted(set(dir(value)) - set(dir(Exception))):
        if not member.startswith("_"):
            names[f"{name}.{member}"] = _parameters(getattr(value, member))
    return names | {f"{name}({base.__name__})": [] for base in value.__mro__[1:-1]}


def _parameters(value):
    if not (inspect.isfunction(value) or inspect.ismethod(value)):
        return []
    return [
        "*" * (each.kind is each.KEYWORD_ONLY) + each.name + "=" * (each.default is not each.empty)
        for each in inspect.signature(value).parameters.values()
    ]


def _commands(name, command):
    parameters = []
    for each in command.params:
        words = [f"*{flag}" for flag in each.opts] if each.opts[0].startswith("-") else ["ARGUMENT"]
        parameters += [word + "=" * (not each.required) for word in words]
    yield name, parameters
    for word, inner in getattr(command, "commands", {}).items():
        yield from _commands(f"{name} {word}", inner)
