"""What every request gets: an id, a log line, a timing, and headers that make its answer safe in a browser."""

import logging
import re
import time
from collections.abc import Callable
from secrets import token_hex

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.http.request import split_domain_port, validate_host

from common.addresses import is_trusted_proxy
from common.api.problems import problem_response, render
from common.errors import Invalid
from common.logs import request_id
from common.metrics import REQUEST_SECONDS

logger = logging.getLogger("floorman.request")

_is_plain_id = re.compile(r"[\w.-]{1,64}", re.ASCII).fullmatch
_WRONG_HOST = Invalid.field("Host", "This name is not in the server's FLOORMAN_ALLOWED_HOSTS.")
_METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}
_STRICT_POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
# The admin theme and the API page evaluate their own templates and set styles inline.
_TOOL_POLICY = (
    f"{_STRICT_POLICY}; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "script-src 'self' 'unsafe-inline' 'unsafe-eval'"
)


class RequestMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        started = time.perf_counter()
        offered = request.META.get("HTTP_X_REQUEST_ID", "")
        this_id = offered if _is_plain_id(offered) else token_hex(8)
        request_id.set(this_id)
        if "HTTP_X_FORWARDED_PROTO" in request.META and not is_trusted_proxy(request.META.get("REMOTE_ADDR", "")):
            del request.META["HTTP_X_FORWARDED_PROTO"]
        if not request.path_info.startswith("/admin"):
            request.path_info = request.path_info.removesuffix("/") or "/"

        response = self.get_response(request) if _is_for_this_host(request) else render(_WRONG_HOST)

        response["X-Request-ID"] = this_id
        is_tool = request.path_info.startswith(("/admin/", "/api/docs"))
        response["Content-Security-Policy"] = _TOOL_POLICY if is_tool else _STRICT_POLICY
        _record(request, response.status_code, time.perf_counter() - started)
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return problem_response(exception)


def _is_for_this_host(request: HttpRequest) -> bool:
    # Health checks come by address, whatever the room's public name is.
    if "*" in settings.ALLOWED_HOSTS or request.path_info in ("/healthz", "/readyz"):
        return True
    return validate_host(split_domain_port(request.META.get("HTTP_HOST", ""))[0], settings.ALLOWED_HOSTS)


def _record(request: HttpRequest, status: int, seconds: float) -> None:
    route = request.resolver_match.route if request.resolver_match else "other"
    REQUEST_SECONDS.labels(route, request.method if request.method in _METHODS else "other", status).observe(seconds)
    if settings.LOG_REQUESTS or status >= 500:
        # The query string stays out: it may hold a ticket or an invite code.
        fields = {"method": request.method, "path": request.path, "status": status, "ms": round(seconds * 1000, 1)}
        logger.log(logging.WARNING if status >= 500 else logging.INFO, "request", extra={"fields": fields})
