"""For load balancers and monitoring. These take no player's token and have no rate limit."""

import secrets
from dataclasses import dataclass

from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse

from citrusy.db.opening import check_ready
from citrusy.errors import Unauthorized
from citrusy.features.contests import site
from citrusy.http.dependencies import ContextDep
from citrusy.http.routing import refuses
from citrusy.server.metrics import Metrics

router = APIRouter(tags=["Operations"], generate_unique_id_function=lambda route: route.name)


@dataclass(slots=True)
class Health:
    status: str
    """Always `ok`."""


@router.get("/healthz")
async def get_health() -> Health:
    """The process is up."""
    return Health("ok")


@router.get("/readyz", openapi_extra=refuses("unavailable"))
async def get_readiness(context: ContextDep) -> Health:
    """The database answers, is migrated and takes writes, and this server's clock is not behind."""
    await check_ready(context.db)
    await site.catch_up(context, now_and_then=False)
    await site.check_clock(context)
    return Health("ok")


@router.get("/metrics", response_class=PlainTextResponse, openapi_extra=refuses("unauthorized"))
async def get_metrics(request: Request, context: ContextDep) -> PlainTextResponse:
    """Prometheus metrics, of all workers. Send the server's `CITRUSY_METRICS_TOKEN` as a bearer."""
    if not (token := context.settings.metrics_token):
        raise Unauthorized("The metrics need a token. Set CITRUSY_METRICS_TOKEN on the server.")
    sent = request.headers.get("authorization", "").partition(" ")[2].encode("latin-1")
    if not secrets.compare_digest(sent, token.get_secret_value().encode()):
        raise Unauthorized("Send the metrics token as 'Authorization: Bearer <token>'.")
    metrics: Metrics = request.app.state.metrics
    return PlainTextResponse(metrics.exposition(), media_type="text/plain; version=0.0.4")
