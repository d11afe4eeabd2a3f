"""The word list, for staff."""

from pydantic import Field

from citrusy.features.staff.bodies import StaffNote
from citrusy.features.staff.guards import MODERATORS, Staff, admin_router
from citrusy.features.words import words
from citrusy.features.words.words import WordList
from citrusy.http.dependencies import ContextDep
from citrusy.http.routing import BODY_LIMIT

MAX_WORD_LIST_BYTES = 2**20

admin = admin_router()


class NewWords(StaffNote):
    words: list[str] = Field(description="The whole list: up to 10,000 words or phrases.")


@admin.get("/words", openapi_extra=MODERATORS)
async def list_words(context: ContextDep) -> WordList:
    """The words that new names of players and leagues may not hold."""
    return await words.word_list(context)


@admin.put("/words", openapi_extra={**MODERATORS, BODY_LIMIT: MAX_WORD_LIST_BYTES})
async def replace_words(staff: Staff, context: ContextDep, body: NewWords) -> WordList:
    """Replace the whole list. Blanks and repeats are dropped. A single line may hold them all,
    parted by commas, semicolons or tabs.
    """
    return await words.replace_all(context, staff, body.words, body.reason)
