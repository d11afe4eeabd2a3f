"""Why a file proves nothing."""

from citrusy.errors import CitrusyError


class ProofError(CitrusyError):
    """A replay or a record could not be read, or does not check out."""


class Unreadable(ProofError):
    """The file is not a whole replay or record of a known version, so it says nothing."""


class Refuted(ProofError):
    """The file makes a claim that the rules or its own content contradict."""
