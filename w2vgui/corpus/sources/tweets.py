"""Tweets, from either version of the API or from an account's archive. Their text is the only text."""

import re
from collections.abc import Iterator
from typing import Any

from w2vgui.corpus.documents import Document
from w2vgui.corpus.sources.json_records import json_values
from w2vgui.corpus.sources.source import Source
from w2vgui.corpus.sources.tables import Record, documents_of_records, flattened
from w2vgui.corpus.sources.written_dates import date_in

_RETWEET = re.compile(r"RT @(\w+): ")


def read_tweets(source: Source) -> Iterator[Document]:
    found = (each for value in json_values(source) for each in _tweets(value, {}))
    records = (_record(number, tweet, users, source) for number, (tweet, users) in enumerate(found, 1))
    return documents_of_records(source, records, text_column="text")


def _tweets(value: Any, users: dict[str, str]) -> Iterator[tuple[dict[str, Any], dict[str, str]]]:
    """Each tweet, and the names of the users in its page of results."""
    if isinstance(value, list):
        for item in value:
            yield from _tweets(item, users)
    elif isinstance(value, dict) and ("text" in value or "full_text" in value):
        yield value, users
    elif isinstance(value, dict):
        included = value.get("includes") or {}
        users = users | {user.get("id"): user.get("username", "") for user in included.get("users", ())}
        for key, inner in value.items():
            if key != "includes":  # the tweets that these quote or answer
                yield from _tweets(inner, users)


def _whole_text(tweet: dict[str, Any]) -> str:
    """Where a tweet is long, `text` is cut short."""
    longer = tweet.get("extended_tweet") or tweet.get("note_tweet") or tweet
    return longer.get("full_text") or longer.get("text") or ""


def _record(number: int, tweet: dict[str, Any], users: dict[str, str], source: Source) -> Record:
    cells, text = flattened(tweet), _whole_text(tweet)
    if not source.settings.column:
        for copy in ("full_text", "extended_tweet.full_text", "note_tweet.text"):
            cells.pop(copy, None)
    if retweet := _RETWEET.match(text):
        source.leave_out("labels", retweet[0])
        cells["retweet_of"] = retweet[1]
        text = _whole_text(tweet.get("retweeted_status") or {}) or text[retweet.end() :]
    author_id = cells.get("author_id", "")
    author = cells.get("user.screen_name") or cells.get("author.username") or users.get(author_id, author_id)
    labels = {"author": author, "date": date_in(cells.get("created_at", ""))}
    return f"tweet {number}", {name: value for name, value in labels.items() if value} | cells | {
        "text": text
    }
