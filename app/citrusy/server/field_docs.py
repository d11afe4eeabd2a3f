"""Gives each field in the OpenAPI document the docstring that stands under it in its dataclass.

pydantic can do this too, but it would read the sources again for every route, at every start.
"""

import ast
import inspect
from collections.abc import Iterable
from dataclasses import is_dataclass
from itertools import pairwise
from typing import Any, get_args, get_type_hints


def describe_fields(schemas: dict[str, Any], answers: Iterable[object]) -> None:
    """`answers` are the types that routes answer with."""
    found: set[type] = set()
    for answer in answers:
        _collect(answer, found)
    docstrings = {view: _docstrings(view) for view in found}
    for view in found:
        fields = schemas.get(view.__name__, {}).get("properties", {})
        for base in reversed(view.__mro__):
            for name, text in docstrings.get(base, {}).items():
                if name in fields:
                    fields[name]["description"] = text


def _collect(hint: object, found: set[type]) -> None:
    inner = get_args(hint)
    if isinstance(hint, type) and is_dataclass(hint) and hint not in found:
        found.add(hint)
        inner = (*hint.__bases__, *get_type_hints(hint).values())
    for each in inner:
        _collect(each, found)


def _docstrings(view: type) -> dict[str, str]:
    [definition] = ast.parse(inspect.getsource(view)).body
    assert isinstance(definition, ast.ClassDef)
    docstrings = {}
    for pair in pairwise(definition.body):
        match pair:
            case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                docstrings[name] = " ".join(text.split())
    return docstrings
