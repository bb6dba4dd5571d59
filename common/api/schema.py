"""How the endpoints are described in OpenAPI."""

from typing import Any

from django.urls.converters import StringConverter
from drf_spectacular.openapi import AutoSchema

from common.api.fields import Body
from common.ids import ID_PATTERN


class IdConverter(StringConverter):
    regex = ID_PATTERN


class Schema(AutoSchema):
    def _map_basic_serializer(self, serializer: Any, direction: Any) -> Any:
        schema = super()._map_basic_serializer(serializer, direction)
        if isinstance(serializer, Body):
            schema["additionalProperties"] = False
        return schema
