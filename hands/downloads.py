"""Hands as files, for the API, the admin site and the command line."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Q, QuerySet
from django.http import HttpResponse, StreamingHttpResponse

from common.errors import Unprocessable
from hands import history
from hands.formats import FORMATS, Inexpressible
from hands.models import Hand
from hands.visibility import Reader

LEFT_OUT_HEADER = "Hands-Left-Out"

_CHUNK_CHARACTERS = 64 * 1024


def one_hand(answer: history.Answer, format_name: str, reader_id: str | None) -> HttpResponse:
    chosen = FORMATS[format_name]
    try:
        text = chosen.write_one(answer, reader_id)
    except Inexpressible as refusal:
        raise _inexpressible(refusal.reason) from None
    return HttpResponse(text, headers=_headers(chosen.media_type, answer["id"], chosen.extension))


def many_hands(hands: QuerySet[Hand], format_name: str, reader_id: str | None) -> StreamingHttpResponse:
    chosen = FORMATS[format_name]
    headers = _headers(chosen.media_type, "hands", chosen.many_extension)
    # The tracker formats have no comments, so the answer itself must say what is missing from the file.
    reasons = Counter(_reasons_to_leave_out(hands, format_name))
    if reasons and reasons.total() == hands.count():
        raise _inexpressible(" ".join(reasons))
    headers[LEFT_OUT_HEADER] = str(reasons.total())
    pieces = chosen.write_many(answers_to_export(hands, format_name, reader_id), reader_id)
    return StreamingHttpResponse(_in_chunks(pieces), headers=headers)


def answers_to_export(hands: QuerySet[Hand], format_name: str, reader_id: str | None) -> Iterator[history.Answer]:
    return history.every_answer(hands, Reader(reader_id), with_proof=format_name == "jsonl")


def _reasons_to_leave_out(hands: QuerySet[Hand], format_name: str) -> Iterator[str]:
    if format_name != "jsonl":
        unusual = Q(status="void") | Q(record_json__contains='"spread_limit"') | Q(record_json__contains='"dead_post"')
        for answer in answers_to_export(hands.filter(unusual), format_name, None):
            try:
                FORMATS[format_name].write_one(answer, None)
            except Inexpressible as refusal:
                yield refusal.reason


def _inexpressible(reason: str) -> Unprocessable:
    return Unprocessable(f"{reason} The jsonl format holds every hand.", code="inexpressible")


def _in_chunks(pieces: Iterator[str]) -> Iterator[str]:
    chunk = ""
    for piece in pieces:
        chunk += piece
        if len(chunk) >= _CHUNK_CHARACTERS:
            yield chunk
            chunk = ""
    yield chunk


def _headers(media_type: str, stem: str, extension: str) -> dict[str, str]:
    return {
        "Content-Type": media_type,
        "Content-Disposition": f'attachment; filename="{stem}.{extension}"',
        "Cache-Control": "no-store",
    }
