"""Reading a request's JSON, and checking it against a serializer."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import orjson
from django.http import HttpRequest
from rest_framework import serializers

from common.api.fields import flat_errors
from common.errors import Invalid, TooLarge

MAX_BODY_BYTES = 64 * 1024


def read_json(request: HttpRequest) -> dict[str, Any]:
    """Reads JSON whatever the Content-Type says, because ``curl -d`` calls it a form."""
    raw = request.read(MAX_BODY_BYTES + 1)
    if len(raw) > MAX_BODY_BYTES:
        raise TooLarge(f"The body is over the limit of {MAX_BODY_BYTES} bytes.")
    try:
        body = orjson.loads(raw.removeprefix(b"\xef\xbb\xbf").strip() or b"{}")
    except orjson.JSONDecodeError as error:
        raise Invalid.field("body", f"This is not valid JSON: {error}.") from None
    if not isinstance(body, dict):
        raise Invalid.field("body", "Send a JSON object.")
    return body


def validated(shape: type[serializers.Serializer], data: Mapping[str, Any]) -> dict[str, Any]:
    try:
        return _checker(shape).run_validation(data)
    except serializers.ValidationError as error:
        raise Invalid(flat_errors(error.detail)) from None


@cache
def _checker(shape: type[serializers.Serializer]) -> serializers.Serializer:
    # Validation keeps no state, and building a serializer's fields costs more than using them.
    return shape()
