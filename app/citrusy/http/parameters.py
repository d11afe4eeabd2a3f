"""The path and query parameters that several routes share."""

from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import Path, Query, Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError

from citrusy.engine import Variant

_Model = TypeVar("_Model", bound=BaseModel)

Id = Annotated[str, Path(alias="id")]
DateText = Annotated[
    str, Path(description="`today`, `yesterday` or a date.", examples=["today", "2026-12-25"])
]
VariantOption = Annotated[Variant, Query()]
Limit = Annotated[int, Query(ge=1, le=100, description="The most items on a page.")]
CursorOption = Annotated[
    str | None, Query(description="The `next` or `previous` of an earlier answer.")
]


Format = Annotated[Literal["json", "text"], Query(alias="format")]
LastDay = Annotated[str, Query(alias="to", description="`today`, `yesterday` or a date.")]


class WholeQuery(Generic[_Model]):
    """A dependency that checks a route's query with one model. Give the route its `openapi`.

    FastAPI spends time on each declared parameter, sent or not. For the six of a board's page,
    that is a sixth of the request.
    """

    def __init__(self, model: type[_Model]) -> None:
        self._model = model

    async def __call__(self, request: Request) -> _Model:
        try:
            return self._model.model_validate(dict(request.query_params))
        except ValidationError as error:
            errors = [{**each, "loc": ("query", *each["loc"])} for each in error.errors()]
            raise RequestValidationError(errors) from None

    @property
    def openapi(self) -> dict[str, Any]:
        parameters = [
            {"name": name, "in": "query", "required": False}
            | {"schema": {key: value for key, value in schema.items() if value is not None}}
            | {key: value for key, value in schema.items() if key == "description"}
            for name, schema in self._model.model_json_schema()["properties"].items()
        ]
        return {"parameters": parameters}
