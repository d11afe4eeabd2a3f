"""The analyses of games, as the JSON that `stored_analysis` writes and reads."""

import sqlalchemy as sa

from citrusy.db.query import Command, Query
from citrusy.db.session import Session
from citrusy.features.coaching.tables import analyses
from citrusy.features.games.tables import games

_OF_GAME = Query(sa.select(analyses.c.content).where(analyses.c.game_id == sa.bindparam("id")), str)


async def of_game(session: Session, game_id: str) -> str | None:
    return await session.first(_OF_GAME, id=game_id)


_content = sa.bindparam("content", type_=analyses.c.content.type)

_PUT = Command(
    lambda insert: (
        insert(analyses)
        .from_select(
            ["game_id", "content"],
            sa.select(games.c.id, _content)
            .where(games.c.id == sa.bindparam("id"))
            .with_for_update(read=True, key_share=True),
        )
        .on_conflict_do_update(index_elements=["game_id"], set_={"content": _content})
    )
)


async def put(session: Session, game_id: str, content: str) -> None:
    """Does nothing if the game was erased while it was being analysed."""
    await session.run(_PUT, id=game_id, content=content)
