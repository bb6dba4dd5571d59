"""``@endpoint`` declares an API method's access, validation, idempotency and OpenAPI entry in one place."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Any

import orjson
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.request import Request
from rest_framework.views import APIView

from common.api.answers import serializer_for
from common.api.bodies import read_json, validated
from common.api.fields import Body, Input
from common.api.filters import CsvQuery, ListQuery, refuse_unsupported_filters
from common.api.idempotency import REPLAYED, Idempotency
from common.api.problems import PROBLEM_JSON
from common.errors import Forbidden, MethodNotAllowed, Unauthenticated

SerializerClass = type[serializers.Serializer]
Handler = Callable[..., Any]

READ_METHODS = ("GET", "HEAD")

_IS_ENDPOINT = "is_endpoint"
_NO_NEGOTIATION = BaseContentNegotiation()
_IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    location="header",
    description="With a token: a repeat within 24 hours changes nothing, and gets the first answer.",
)


@dataclass(frozen=True)
class Access:
    """Who may call an endpoint. With no ``allows``, anyone may, and needs a token only where sign-in is required."""

    who: str
    allows: Callable[[Any], bool] | None = None
    also_allows: Callable[[Any, Input], bool] | None = None  # given the ids in the path too
    is_always_open: bool = False  # even where sign-in is required

    def check(self, caller: Any, path_ids: Input | None = None) -> None:
        if self.allows is None:
            if caller is None and not self.is_always_open:
                refuse_if_sign_in_is_required()
            return
        if caller is None:
            raise Unauthenticated("Send a token, as 'Authorization: Bearer TOKEN'.")
        if not self.allows(caller) and not (self.also_allows and path_ids and self.also_allows(caller, path_ids)):
            raise Forbidden(f"Only {self.who} may do this.")


ANYONE = Access("anyone")
# Only for the ways to sign in, and for what tells nothing of the room.
ALWAYS_OPEN = Access("anyone, even where sign-in is required", is_always_open=True)


def refuse_if_sign_in_is_required() -> None:
    """For a caller with no token."""
    if settings.REQUIRE_SIGN_IN:
        raise Unauthenticated("This room is for its members only. Sign in, and send your token.")


class Problem(serializers.Serializer):
    """RFC 9457. Branch on `code`; later releases may add codes and fields."""

    type = serializers.CharField()
    title = serializers.CharField()
    status = serializers.IntegerField()
    code = serializers.CharField()
    detail = serializers.CharField(help_text="What went wrong and what to do, fit to show a person.")
    errors = serializers.DictField(child=serializers.ListField(child=serializers.CharField()))  # type: ignore[assignment]
    legal_actions = serializers.ListField(child=serializers.DictField(), required=False)
    min_amount = serializers.IntegerField(required=False, help_text="The least that would be accepted.")
    max_amount = serializers.IntegerField(required=False, help_text="The most that would be accepted.")
    retry_after = serializers.IntegerField(required=False)
    excluded_until = serializers.DateTimeField(required=False, help_text="With `player_excluded`.")


class ApiView(APIView):
    http_method_names = ["get", "head", "post", "put", "patch", "delete"]
    default_response_headers: Any = {}

    def initialize_request(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Request:
        return Request(request, authenticators=self.get_authenticators(), negotiator=_NO_NEGOTIATION)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """DRF's checks are off: ``@endpoint`` checks access, and a system check requires it on every method."""

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        """Breaks two reference cycles. Otherwise the garbage collector must stop play to free them."""
        request.parser_context = {}  # DRF puts the request itself there
        vars(self).pop("head", None)  # Django sets it to this view's bound `get`
        return response

    def http_method_not_allowed(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        raise MethodNotAllowed(self.allowed_methods)


def read_only(view: Callable[[HttpRequest], HttpResponseBase]) -> Callable[[HttpRequest], HttpResponseBase]:
    """Allow only GET and HEAD. This is for the few plain Django views outside the admin site."""

    @csrf_exempt
    def guarded(request: HttpRequest) -> HttpResponseBase:
        if request.method not in READ_METHODS:
            raise MethodNotAllowed(READ_METHODS)
        return view(request)

    return guarded


def json_response(content: Any, status: int = 200, headers: dict[str, str] | None = None) -> HttpResponse:
    body = content if isinstance(content, bytes) else orjson.dumps(content)
    response = HttpResponse(body, "application/json", status, headers=headers)
    response["Cache-Control"] = "no-store"
    return response


def endpoint(
    operation: str,
    *,
    access: Access,
    answer: Any = None,
    status: int = 200,
    body: SerializerClass | None = None,
    query: SerializerClass | None = None,
    takes_idempotency: bool = False,
    media_types: Sequence[str] = ("application/json",),
) -> Callable[[Handler], Handler]:
    """The handler gets ``body=`` and ``query=`` if it declares their serializers, and returns data or a response.

    A write runs in one transaction with its ``Idempotency-Key``. With ``takes_idempotency``, the handler gets
    ``idempotency=`` and puts only its write into ``idempotency.run_once``. That is for handlers that hash a password,
    count a failed attempt, or answer with a token.
    """

    def decorate(handler: Handler) -> Handler:
        is_write = handler.__name__ != "get"

        @wraps(handler)
        def handle(view: ApiView, request: Request, **arguments: Any) -> HttpResponseBase:
            access.check(request.user, arguments)
            if query:
                if issubclass(query, ListQuery):
                    refuse_unsupported_filters(query, request.query_params)
                arguments["query"] = validated(query, request.query_params.dict())
            if body:
                arguments["body"] = validated(body, read_json(request._request))
            elif is_write:
                validated(Body, read_json(request._request))

            def respond(**more: Any) -> Any:
                return _as_response(handler(view, request, **arguments, **more), status)

            key = request.META.get("HTTP_IDEMPOTENCY_KEY") if is_write and request.user else None
            if key is None and not takes_idempotency:
                return respond()
            idempotency = Idempotency(
                account_id=getattr(request.user, "pk", ""), key=key, request=[operation, _without_passwords(arguments)]
            )
            response = (
                respond(idempotency=idempotency) if takes_idempotency else _respond_once(idempotency, respond, status)
            )
            if idempotency.is_repeat:
                for name, value in REPLAYED.items():
                    response[name] = value
            return response

        handle.__dict__[_IS_ENDPOINT] = True
        summary, _, details = (handler.__doc__ or "").partition("\n")
        security: list[Any] = [{"token": []}] if access.allows else [{}, {"token": []}]
        return extend_schema(
            operation_id=operation,
            summary=summary.removesuffix("."),
            description=" ".join([*details.split(), f"For {access.who}."]),
            auth=security,
            request={"application/json": body} if body else None,
            parameters=[*([query] if query else []), *([_IDEMPOTENCY_KEY] if is_write else [])],
            responses={
                **{(status, media_type): serializer_for(answer) for media_type in media_types},
                **({(status, "text/csv"): str} if query and issubclass(query, CsvQuery) else {}),
                ("4XX", PROBLEM_JSON): Problem,
                ("503", PROBLEM_JSON): Problem,
            },
        )(handle)

    return decorate


def is_endpoint(method: Handler) -> bool:
    return hasattr(method, _IS_ENDPOINT)


def _as_response(result: Any, status: int) -> HttpResponseBase:
    if isinstance(result, HttpResponseBase):
        return result
    return HttpResponse(status=204) if result is None else json_response(result, status)


def _respond_once(idempotency: Idempotency, respond: Callable[[], HttpResponse], status: int) -> HttpResponseBase:
    responses = []

    def write() -> str:
        responses.append(respond())
        return responses[0].text

    stored = idempotency.run_once(write)
    return responses[0] if responses else _as_response(stored.encode() or None, status)


def _without_passwords(arguments: Input) -> Input:
    """The request's digest is stored, and a fast digest would make a password easy to guess."""
    if "body" not in arguments:
        return arguments
    return {**arguments, "body": {name: value for name, value in arguments["body"].items() if "password" not in name}}
