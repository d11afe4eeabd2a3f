"""The `Idempotency-Key` header, for routes that create something or replace a secret."""

import json
import re
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Header, Request, Response
from pydantic import TypeAdapter

from citrusy.core.retries import AlreadyAnswered, Answer, Retry
from citrusy.errors import CitrusyError, InvalidRequest
from citrusy.http.dependencies import context_of

_Result = TypeVar("_Result")

_KEY = re.compile(r'"([!-~]{20,128})"|(?!".*"$)([!-~]{20,128})')
_FEWEST_DIFFERENT = 6

_adapter = cache(TypeAdapter)


def json_answer(
    view: Any, status: int = 200, location: str | None = None, about: str | None = None
) -> Answer:
    """`location` is a path from the API's root."""
    body = _adapter(view.__class__).dump_json(view).decode()
    return Answer(status, body, location=location, about=about)


class Once:
    """Runs a use case, unless a request with the same key has been answered already."""

    def __init__(self, request: Request, key: str | None) -> None:
        self._request = request
        self._key = key

    async def answer(
        self,
        owner: str,
        use_case: Callable[[Retry[_Result] | None], Awaitable[_Result]],
        present: Callable[[_Result], Answer] = json_answer,
    ) -> Response:
        """`owner` is the caller's signature. The use case must hand its retry to `commit`, and
        give what that gave."""
        if self._key is None:
            return self._response(present(await use_case(None)))
        # All callers without a token share their keys, and C#'s `new Guid()` is all zeros.
        if not owner and len(set(self._key)) < _FEWEST_DIFFERENT:
            raise InvalidRequest(
                "Idempotency-Key",
                f"This key is not random. Without a token, a key needs {_FEWEST_DIFFERENT} "
                "different characters or more. Make a new random UUID for each request.",
            )
        context = context_of(self._request)
        retry = Retry(context.clock, owner, self._key, await self._asked(), present)
        try:
            await retry.raise_if_answered(context.db)
            try:
                await use_case(retry)
            except CitrusyError:
                # A twin that has just committed may be the very cause of the refusal.
                await retry.raise_if_answered(context.db)
                raise
        except AlreadyAnswered as first:
            return self._response(first.answer, {"Idempotent-Replayed": "true"})
        assert retry.answer is not None
        return self._response(retry.answer)

    async def _asked(self) -> str:
        request = self._request
        asked = [request.scope["route"].name, request.path_params, dict(request.query_params)]
        return json.dumps([*asked, await request.json()], sort_keys=True)

    def _response(self, answer: Answer, headers: dict[str, str] | None = None) -> Response:
        response = Response(answer.body, answer.status, headers, answer.media_type)
        if answer.location:
            response.headers["Location"] = (
                self._request.scope.get("root_path", "") + answer.location
            )
        return response


async def _once(
    request: Request,
    key: Annotated[
        str | None,
        Header(
            alias="Idempotency-Key",
            description="20 to 128 visible ASCII characters, such as a random UUID. For 24 hours, "
            "the same key with the same request gives the first successful answer again.",
        ),
    ] = None,
) -> Once:
    if not key:
        return Once(request, None)
    if not (found := _KEY.fullmatch(key)):
        raise InvalidRequest(
            "Idempotency-Key", "Use 20 to 128 visible ASCII characters. A UUID will do."
        )
    return Once(request, found[1] or found[2])


OnceDep = Annotated[Once, Depends(_once)]
