"""Dates as people spell them, in front matter and in tables."""

import re
from datetime import date

MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
TIME = re.compile(r"(?:t|,? +(?:at )?)(\d{1,2}:\d\d.*)", re.IGNORECASE)
FILLER = re.compile(
    r"(?<=\d)(?:(?:st|nd|rd|th)\b|[年月日])|\b(?:of|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*)\b"
)
LONGEST = 80


def split_time(text: str) -> tuple[str, str]:
    """The day and the time of day, each as typed."""
    day, time, *_ = (*TIME.split(text[:LONGEST], maxsplit=1), "")
    return day, time


def readings(day: str) -> dict[str, str]:
    """Each order ("ymd", "dmy", "mdy") in which `day` is a date, and that date as YYYY-MM-DD."""
    parts = re.findall(r"\d+|[^\W\d]+", FILLER.sub(" ", day.lower()))
    if len(parts) != 3:
        return {}
    a, b, c = parts
    orders = {"ymd": (a, b, c), "dmy": (c, b, a), "mdy": (c, a, b)}
    if re.match(r"\d+\. ?\d+\.", day):
        del orders["mdy"]  # whoever writes dots puts the day first
    return {order: iso for order, fields in orders.items() if (iso := _iso(*fields))}


def _iso(year: str, month: str, day: str) -> str:
    if len(year) != 4:
        return ""
    named = (n for n, name in enumerate(MONTHS, 1) if len(month) > 2 and name.startswith(month))
    try:
        return date(
            int(year), int(month) if month.isdigit() else next(named, 0), int(day)
        ).isoformat()
    except ValueError, OverflowError:
        return ""
