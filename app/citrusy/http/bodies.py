"""The base of request bodies. Fields are strict, and `null` or `""` means left out."""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    @model_validator(mode="before")
    @classmethod
    def _leave_out_unset_fields(cls, sent: Any) -> Any:
        if not isinstance(sent, dict) or (None not in sent.values() and "" not in sent.values()):
            return sent
        return {name: value for name, value in sent.items() if not cls._is_unset(name, value)}

    @classmethod
    def _is_unset(cls, name: str, value: object) -> bool:
        """Unity cannot leave a field out, and writes an unset one as an empty string."""
        if (field := cls.model_fields.get(name)) is None:
            return False
        return value is None or (value == "" and not field.is_required())


def example(**fields: Any) -> ConfigDict:
    """A body's `model_config`: what /docs offers to send. Without it, any text is "string"."""
    return ConfigDict(json_schema_extra={"examples": [fields]})
