"""From ids to names and back, so that a page can mention rows of packages that it may not import."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

_MOST_NAMESAKES = 200


@dataclass(frozen=True)
class Kind:
    rows: QuerySet[Any]
    route_name: str
    name_field: str = "id"
    name_format: str = "{}"
    called: Callable[[str], Q] | None = None  # finds rows by a name that somebody typed


@dataclass(frozen=True)
class Mention:
    name: str
    route_name: str


class Directory:
    def __init__(self, **kinds_by_id_prefix: Kind) -> None:
        self.kinds = kinds_by_id_prefix

    def mentions(self, ids: Iterable[str | None]) -> dict[str, Mention]:
        """At most one query for each kind."""
        wanted, found = set(filter(None, ids)), {}
        for prefix, kind in self.kinds.items():
            rows = kind.rows.filter(id__in=[each for each in wanted if each.startswith(f"{prefix}_")])
            for row_id, name in rows.values_list("id", kind.name_field):
                found[row_id] = Mention(kind.name_format.format(name), kind.route_name)
        return found

    def ids_called(self, text: str, *prefixes: str) -> list[str]:
        """The rows with this id or this whole name, among the given kinds or else all."""
        ids: list[str] = []
        for kind in (self.kinds[prefix] for prefix in prefixes or self.kinds):
            if kind.called:
                named = kind.rows.filter(Q(id=text) | kind.called(text))
                ids += named.order_by("-id").values_list("id", flat=True)[:_MOST_NAMESAKES]
        return ids or [text]
