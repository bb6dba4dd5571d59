"""Reading the admin log."""

from functools import cached_property
from typing import Any

import orjson
from django.db.models import QuerySet

from common.admin.forms import Form, LineField, MomentField, NameOrIdField
from common.admin.lists import ListPage
from common.admin.pages import Link, Page, admin_url
from common.api.paging import filtered
from common.errors import NotFound
from players.api.access import staff_with
from players.models import AUDITOR, StaffAct

AUDITORS = staff_with(AUDITOR)


class LogFilters(Form):
    actor = NameOrIdField("player", label="Who")
    action = LineField(40, "table.closed", required=False)
    target = NameOrIdField()
    since = MomentField(label="From (UTC)")
    until = MomentField(label="Before (UTC)")


class AdminLog(ListPage):
    access = AUDITORS
    template_name = "admin/players/log.html"
    filter_form = LogFilters
    title = "Admin log"

    def get_rows(self, filters: dict[str, Any]) -> QuerySet[StaffAct]:
        lookups = {"actor": "actor_id__in", "action": "action__icontains", "target": "target_id__in"}
        return filtered(StaffAct.objects.defer("before", "after"), filters, since="at__gte", until="at__lt", **lookups)

    def ids_in(self, row: StaffAct) -> list[str | None]:
        return [row.actor_id, row.target_id]


class LogEntryPage(Page):
    access = AUDITORS
    template_name = "admin/players/log_entry.html"

    @cached_property
    def act(self) -> StaffAct:
        act = StaffAct.objects.filter(id=self.kwargs["act_id"]).first()
        if act is None:
            raise NotFound("The admin log has no such entry.")
        return act

    def get_title(self) -> str:
        return self.act.action

    def get_trail(self) -> list[Link]:
        return [Link("Admin log", admin_url("log"))]

    def get_context(self) -> dict[str, Any]:
        act = self.act
        before, after = act.before or {}, act.after or {}
        changes = [(name, _as_text(before, name), _as_text(after, name)) for name in before | after]
        return {"act": act, "changes": changes, "links": self.links_to([act.actor_id, act.target_id])}


def _as_text(side: dict[str, Any], name: str) -> str:
    value = side.get(name, "")
    return value if isinstance(value, str) else orjson.dumps(value).decode()
