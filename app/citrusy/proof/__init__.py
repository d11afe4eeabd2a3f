"""Checking replays and daily records, with nothing but the rules. See docs/proof.md."""

from citrusy.proof.errors import ProofError, Refuted, Unreadable
from citrusy.proof.files import CheckedRecord, CheckedReplay, check
from citrusy.proof.formats import FORMAT_VERSION, RECORD_FORMAT, REPLAY_FORMAT

__all__ = [
    "FORMAT_VERSION",
    "RECORD_FORMAT",
    "REPLAY_FORMAT",
    "CheckedRecord",
    "CheckedReplay",
    "ProofError",
    "Refuted",
    "Unreadable",
    "check",
]
