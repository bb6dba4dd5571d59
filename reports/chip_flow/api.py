from collections.abc import Iterator
from operator import itemgetter
from typing import Annotated, TypedDict

from django.http import StreamingHttpResponse
from rest_framework.request import Request

from common.api.endpoint import ApiView, endpoint
from common.api.fields import DateOrTime, Id, Input, Text
from common.api.filters import CsvQuery
from common.api.paging import OffsetQuery, page_by_offset
from common.csv_files import CsvFile
from common.shapes import Help, OneOf
from players.api.access import acting_staff, staff_with
from players.models import AUDITOR, Player, PlayerSummary
from reports.chip_flow.batches import hand_ids_at
from reports.chip_flow.looks import log_look, report_for
from reports.chip_flow.scores import MAX_HANDS_SHOWN, MIN_HANDS, REASONS, Lead
from reports.chip_flow.wording import NOTICE, explained

ChipFlowPair = TypedDict(
    "ChipFlowPair",
    {
        "from": PlayerSummary,
        "to": PlayerSummary,
        "amount": Annotated[int, Help("Net, after rake. Negative if `from` is strongly suspect but came out ahead.")],
        "hands_together": Annotated[int, Help(f"At least {MIN_HANDS}.")],
        "score": Annotated[float, Help("From 0. Each point is about ten times rarer by chance.")],
        "reasons": Annotated[list[Annotated[str, OneOf(REASONS, may_grow=True)]], Help("The strongest first.")],
        "explanations": Annotated[list[str], Help("A sentence about `from` for each reason.")],
        "hand_ids": Annotated[list[str], Help(f"Up to {MAX_HANDS_SHOWN} that `from` lost, the most telling first.")],
    },
)


class ChipFlowReport(TypedDict):
    notice: Annotated[str, Help("Show it with the results.")]
    hands: Annotated[int, Help("The cash hands that ended in the period.")]
    results: list[ChipFlowPair]
    next: str | None


_CSV_FILE = CsvFile[ChipFlowPair](
    "chip-flow-leads",
    {
        "from_id": lambda pair: pair["from"]["id"],
        "from_username": lambda pair: pair["from"]["username"],
        "to_id": lambda pair: pair["to"]["id"],
        "to_username": lambda pair: pair["to"]["username"],
        **{name: itemgetter(name) for name in ("amount", "hands_together", "score")},
        "reasons": lambda pair: " ".join(pair["reasons"]),
        "explanations": lambda pair: " ".join(pair["explanations"]),
        "hand_ids": lambda pair: " ".join(pair["hand_ids"]),
    },
)
_PAIRS_AT_ONCE = 200


class ChipFlowQuery(OffsetQuery, CsvQuery):
    since = DateOrTime(required=False, help_text="Hands that ended from this time on.")
    until = DateOrTime(required=False, help_text="Hands that ended before this time.")
    player = Id(required=False, help_text="Only this player's pairs.")
    reason = Text(500, required=False, help_text="Why, for the admin log.")


class ChipFlowView(ApiView):
    @endpoint("report_chip_flow", access=staff_with(AUDITOR), query=ChipFlowQuery, answer=ChipFlowReport)
    def get(self, request: Request, query: Input) -> ChipFlowReport | StreamingHttpResponse:
        """List pairs of players who may be passing chips, the most suspect first.
        It gives leads, not proof. It learns from the hidden cards of ended hands, so each request is logged.
        """
        report = report_for(log_look(query, by=acting_staff(request, query.get("reason", ""))))
        if "as" in query:
            return _CSV_FILE.response(_every_pair(report.leads))
        page = page_by_offset(request, query, report.leads, lambda lead: lead)
        return {"notice": NOTICE, "hands": report.hands, "results": _pairs(page["results"]), "next": page["next"]}


def _every_pair(leads: list[Lead]) -> Iterator[ChipFlowPair]:
    for first in range(0, len(leads), _PAIRS_AT_ONCE):
        yield from _pairs(leads[first : first + _PAIRS_AT_ONCE])


def _pairs(leads: list[Lead]) -> list[ChipFlowPair]:
    players = Player.objects.in_bulk({player_id for lead in leads for player_id in (lead.giver, lead.taker)})
    positions = [[hand.position for hand in lead.hands()] for lead in leads]
    hand_ids = hand_ids_at(position for each in positions for position in each)
    return [
        {
            "from": players[lead.giver].summary(),
            "to": players[lead.taker].summary(),
            "amount": lead.amount,
            "hands_together": lead.hands_together,
            "score": round(lead.score, 1),
            "reasons": [finding.reason for finding in lead.findings],
            "explanations": [explained(finding) for finding in lead.findings],
            "hand_ids": [hand_ids[position] for position in shown],
        }
        for lead, shown in zip(leads, positions, strict=True)
    ]
