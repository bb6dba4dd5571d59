from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from players import tokens
from players.models import Player


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, str] | None:
        header = request._request.META.get("HTTP_AUTHORIZATION")
        return tokens.authenticate(header) if header else None
