"""What this server is, and what it deals from."""

from dataclasses import dataclass
from datetime import date

from fastapi import Request, Response

from citrusy import __version__
from citrusy.engine import RULES_VERSION, VARIANTS, Edition
from citrusy.features.access.guards import ANYONE
from citrusy.features.contests import editions, site
from citrusy.features.identities import identities
from citrusy.features.identities.bodies import page_origin
from citrusy.features.identities.views import WaysIn
from citrusy.http.dependencies import ContextDep
from citrusy.http.etags import FOR_GOOD
from citrusy.http.parameters import Id
from citrusy.http.routing import api_router

router = api_router("About", dependencies=[ANYONE])


@dataclass(slots=True)
class About:
    """What this server is."""

    version: str
    """Citrusy's release."""
    rules_version: int
    """The version of the rules."""
    timezone: str
    """Days begin at midnight in this time zone."""
    today: date
    """The date there now."""
    first_date: date
    """The date of day number 1."""
    variants: list[str]
    """The variants that can be played."""
    site_name: str
    """What the operator calls the site."""
    privacy_url: str | None
    """The site's privacy notice, if it has one."""
    terms_url: str | None
    """The site's terms, if it has any."""
    contact_url: str | None
    """Where to reach the operator, if they have said."""
    sign_in: WaysIn
    """The ways in that this server offers."""


@router.get("")
async def get_about(request: Request, context: ContextDep) -> About:
    """The server's versions, calendar, name, links and ways in."""
    await site.catch_up(context)
    settings = context.settings
    return About(
        version=__version__,
        rules_version=RULES_VERSION,
        timezone=settings.timezone,
        today=context.calendar.today(),
        first_date=context.calendar.first_date,
        variants=[*VARIANTS],
        site_name=settings.site_name,
        privacy_url=settings.privacy_url,
        terms_url=settings.terms_url,
        contact_url=settings.contact_url,
        sign_in=identities.ways_in(context, page_origin(request)),
    )


@router.get("/editions/current")
async def get_current_edition(context: ContextDep) -> Edition:
    """The cards, recipes and titles that new games are dealt from."""
    return editions.current(context)


@router.get("/editions/{id}")
async def get_edition(context: ContextDep, id_: Id, response: Response) -> Edition:
    """Any edition that this server has dealt from. Its id is the hash of its content."""
    edition = await editions.get(context, id_)
    response.headers["Cache-Control"] = FOR_GOOD
    return edition
