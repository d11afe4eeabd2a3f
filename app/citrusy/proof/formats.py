"""The two files that can be checked, and the limits on them."""

REPLAY_FORMAT = "citrusy-replay"
RECORD_FORMAT = "citrusy-record"
FORMAT_VERSION = 1

MAX_FILE_BYTES = 16 * 2**30
MAX_VALUE_BYTES = 2**20
MAX_DEPTH = 32
