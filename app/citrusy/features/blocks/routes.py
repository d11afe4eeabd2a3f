"""Blocking."""

from citrusy.features.access.guards import SignedIn
from citrusy.features.blocks import blocks
from citrusy.features.blocks.blocks import BlockList
from citrusy.http.dependencies import ContextDep
from citrusy.http.parameters import Id
from citrusy.http.routing import api_router, refuses

router = api_router("Players")


@router.get("/players/me/blocks")
async def list_blocks(caller: SignedIn, context: ContextDep) -> BlockList:
    """All whom the caller has blocked. Clients hide their names."""
    return await blocks.of_player(context, caller.player)


@router.put("/players/me/blocks/{id}", status_code=204, openapi_extra=refuses("limit_reached"))
async def block_player(caller: SignedIn, context: ContextDep, id_: Id) -> None:
    """Block a player, who then cannot join a league that the caller owns."""
    await blocks.add(context, caller, id_)


@router.delete("/players/me/blocks/{id}", status_code=204)
async def unblock_player(caller: SignedIn, context: ContextDep, id_: Id) -> None:
    """Undo a block. It is no error if there is none."""
    await blocks.remove(context, caller, id_)
