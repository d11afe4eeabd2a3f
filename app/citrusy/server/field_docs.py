"""Reads the docstring that stands under each field of a view, for the OpenAPI document.

pydantic can do this too, but it would read the sources again for every route.
"""

import ast
import inspect
import sys
from dataclasses import is_dataclass
from functools import cache
from itertools import pairwise
from typing import get_args, get_type_hints


@cache
def field_docs(*answers: object) -> dict[str, dict[str, str]]:
    """By the name of the view, and then of the field. `answers` are what routes answer with."""
    found: set[type] = set()
    for answer in answers:
        _collect(answer, found)
    written = {module: _in_module(module) for module in {view.__module__ for view in found}}
    return {
        view.__name__: {
            name: text
            for base in reversed(view.__mro__)
            if base in found
            for name, text in written[base.__module__].get(base.__name__, {}).items()
        }
        for view in found
    }


def _collect(hint: object, found: set[type]) -> None:
    inner = get_args(hint)
    if isinstance(hint, type) and is_dataclass(hint) and hint not in found:
        found.add(hint)
        inner = (*hint.__bases__, *get_type_hints(hint).values())
    for each in inner:
        _collect(each, found)


def _in_module(name: str) -> dict[str, dict[str, str]]:
    body = ast.parse(inspect.getsource(sys.modules[name])).body
    return {each.name: _in_class(each) for each in body if isinstance(each, ast.ClassDef)}


def _in_class(definition: ast.ClassDef) -> dict[str, str]:
    docstrings = {}
    for pair in pairwise(definition.body):
        match pair:
            case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                docstrings[name] = " ".join(text.split())
    return docstrings
