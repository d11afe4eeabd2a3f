"""The path and query parameters that several routes share."""

from typing import Annotated, Literal

from fastapi import Path, Query

from citrusy.engine import Variant

Id = Annotated[str, Path(alias="id")]
DateText = Annotated[
    str, Path(description="`today`, `yesterday` or a date.", examples=["today", "2026-12-25"])
]
PeriodText = Annotated[
    str,
    Path(
        description="`today`, `yesterday`, `2026-12-25`, `this-week`, `2026-W52` (ISO), "
        "`this-month`, `2026-12` or `all-time`.",
        examples=["today", "this-week", "all-time"],
    ),
]
VariantOption = Annotated[Variant, Query()]
Limit = Annotated[int, Query(ge=1, le=100, description="The most items on a page.")]
CursorOption = Annotated[
    str | None, Query(description="The `next` or `previous` of an earlier answer.")
]
Format = Annotated[Literal["json", "text"], Query(alias="format", include_in_schema=False)]
"""Told of in words: declared, it would make every generated client's Game a `Game | string`."""

Include = Annotated[
    Literal["legal_moves"] | None,
    Query(description="Fills the game's `legal_moves`, with previews."),
]
Around = Annotated[
    Literal["me"] | None, Query(description="The page with the caller in its middle.")
]
LeagueOption = Annotated[
    str | None, Query(description="A league's id: only its members are counted.")
]
