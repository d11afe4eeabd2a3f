"""The reason that staff give for what they do."""

import re
from typing import Annotated

from fastapi import Query
from pydantic import AfterValidator, Field

from citrusy.errors import InvalidRequest
from citrusy.http.bodies import Body

_LONGEST_REASON = 500


def _one_line(reason: str) -> str:
    if not (line := " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", reason).split())):
        raise InvalidRequest("reason", "Say why, in a few words.", "missing")
    return line


Reason = Annotated[
    str,
    Field(max_length=_LONGEST_REASON, description="Why, for the log."),
    AfterValidator(_one_line),
]
ReasonOption = Annotated[Reason | None, Query(description="Why, for the log.")]


class StaffNote(Body):
    reason: Reason | None = None
