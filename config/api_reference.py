"""The OpenAPI document, and the page that shows it."""

from functools import cache

from django.http import HttpRequest, HttpResponseBase, QueryDict
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer
from drf_spectacular.views import SpectacularSwaggerView

from common.api.endpoint import json_response, read_only

_swagger = SpectacularSwaggerView.as_view(url="/api/schema")


@read_only
def schema(request: HttpRequest) -> HttpResponseBase:
    return json_response(_document())


@read_only
def docs(request: HttpRequest) -> HttpResponseBase:
    # There is one form of this page, so nothing is left for DRF to negotiate and refuse.
    request.META["HTTP_ACCEPT"], request.GET = "text/html", QueryDict()
    return _swagger(request)


@cache
def _document() -> bytes:
    return OpenApiJsonRenderer().render(SchemaGenerator().get_schema(public=True), renderer_context={})
