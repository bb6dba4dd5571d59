"""Hands as files, for the API, the admin site and the command line."""

from collections.abc import Callable, Iterator

from django.db.models import QuerySet
from django.http import HttpResponse, StreamingHttpResponse

from common.errors import Unprocessable
from hands import history
from hands.formats import FORMATS, Inexpressible
from hands.models import Hand
from hands.visibility import Reader

_CHUNK_CHARACTERS = 64 * 1024


def one_hand(answer: history.Answer, format_name: str, reader_id: str | None) -> HttpResponse:
    chosen = FORMATS[format_name]
    try:
        text = chosen.write_one(answer, reader_id)
    except Inexpressible as refusal:
        raise Unprocessable(f"{refusal} The jsonl format holds every hand.", code="inexpressible") from None
    return HttpResponse(text, headers=_headers(chosen.media_type, answer["id"], chosen.extension))


def many_hands(hands: QuerySet[Hand], format_name: str, reader_id: str | None) -> StreamingHttpResponse:
    chosen = FORMATS[format_name]
    headers = _headers(chosen.media_type, "hands", chosen.many_extension)
    return StreamingHttpResponse(_in_chunks(export_text(hands, format_name, reader_id)), headers=headers)


def export_text(
    hands: QuerySet[Hand],
    format_name: str,
    reader_id: str | None,
    on_skip: Callable[[history.Answer, str], None] | None = None,
    watch: Callable[[Iterator[history.Answer]], Iterator[history.Answer]] = iter,
) -> Iterator[str]:
    answers = history.every_answer(hands, Reader(reader_id), with_proof=format_name == "jsonl")
    return FORMATS[format_name].write_many(watch(answers), reader_id, on_skip)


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
