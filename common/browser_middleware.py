"""The stock middleware that only browsers need, run only where it applies, since every action would pay for it."""

from collections.abc import Callable
from typing import Any

from corsheaders.middleware import CorsMiddleware
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.messages.middleware import MessageMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.handlers.exception import convert_exception_to_response
from django.http import HttpRequest, HttpResponseBase
from django.middleware.csrf import CsrfViewMiddleware
from django.middleware.security import SecurityMiddleware
from whitenoise.middleware import WhiteNoiseMiddleware

_API = "/api/v1/"
_STRICT_POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
# The admin theme and the API page evaluate their own templates and set styles inline.
_TOOL_POLICY = (
    f"{_STRICT_POLICY}; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "script-src 'self' 'unsafe-inline' 'unsafe-eval'"
)


class BrowserMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], Any]) -> None:
        self._api = get_response
        self._api_across_origins: Any = CorsMiddleware(get_response)
        self._csrf = CsrfViewMiddleware(AuthenticationMiddleware(MessageMiddleware(get_response)))
        pages = WhiteNoiseMiddleware(SessionMiddleware(convert_exception_to_response(self._csrf)))
        self._pages: Any = SecurityMiddleware(CorsMiddleware(pages))

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.path_info.startswith(_API):
            response = (self._api_across_origins if "HTTP_ORIGIN" in request.META else self._api)(request)
            response["X-Content-Type-Options"] = "nosniff"
        else:
            response = self._pages(request)
            is_tool = request.path_info.startswith(("/admin/", "/api/docs"))
            response["Content-Security-Policy"] = _TOOL_POLICY if is_tool else _STRICT_POLICY
        return response

    def process_view(self, request: HttpRequest, *view_and_arguments: Any) -> HttpResponseBase | None:
        return None if request.path_info.startswith(_API) else self._csrf.process_view(request, *view_and_arguments)
