"""What a player sends about their own account."""

from pydantic import Field

from citrusy.http.bodies import Body, example


class PlayerDetails(Body):
    model_config = example(name=None)

    name: str | None = Field(None, description="2 to 24 characters, in any script.")
    language: str | None = Field(
        None, max_length=35, description="A tag such as `cs-CZ`, for a name that is made up."
    )


class RecoveryCodeOptions(Body):
    revoke_other_tokens: bool = Field(
        False,
        description="Sign every other device out, and unlink every identity except one that "
        "made the account.",
    )


class ProfileChanges(Body):
    model_config = example(name=None)

    name: str | None = Field(None, description="2 to 24 characters, in any script.")
    language: str | None = Field(None, max_length=35, description="Accepted and ignored.")


class CodeToCheck(Body):
    recovery_code: str = Field(description="The code as it was typed.")
