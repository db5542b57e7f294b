"""Tells labels, which make a factor, from numbers, dates and stray marks that arrived as text.

Labels name kinds, so they repeat, they are not amounts or dates, and no two are one word.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping

_FEW = 12  # More different numbers than this, in one unit, are measurements.
_DIGITS = r"[.,]?\d(?:[\d.,'’ ]*\d)?(?:e[-+]?\d+)?"
CURRENCY = r"(?:usd|eur|gbp|jpy|cny|inr|chf|cad|aud|nzd|brl|mxn|zar|sek|nok|dkk|pln|rs|kr)\.? ?"
_MONTH = (
    r"(?<![a-z])(?:jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
    r"|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)(?![a-z])"
)
_ORDINAL = "(?:st|nd|rd|th)"
_BAND = re.compile(r"^[<>≤≥]|\d\w? ?\+|\d\w? ?([-–]|to) ?\W?\d")
DATE = re.compile(
    rf"\d+([-/.])\d\d?\1\d{{2,4}}(?!\d)|^\d{{4}}[-/](0\d|1[0-2])$|^\d\d?:\d\d[^-–]*$"
    rf"|{_MONTH}\W*\d\d|{_MONTH}\W+\d|\d{_ORDINAL}?\W*{_MONTH}",
    re.IGNORECASE,
)
GAP = re.compile(r"n\.?[/ ]?a\.?|<na>|na[nt]|null|#[a-z/0]+[!?]|#n/a|#+|err:\d+", re.IGNORECASE)


def tidy(text: str) -> str:
    """One spelling for text that looks the same: accents joined, and invisible marks gone."""
    visible = re.sub("[\u00ad\u200b\u200e\u200f\u2060\ufeff]", "", text)
    return " ".join(unicodedata.normalize("NFC", visible).split())


def suspect(counts: Mapping[str, int]) -> tuple[str, str] | None:
    """Of tidy texts and how often each occurs, one that is no label, and what is wrong."""
    return next(_suspects(counts), None)


def _suspects(counts: Mapping[str, int]) -> Iterator[tuple[str, str]]:
    texts = sorted(counts, key=lambda text: -counts[text])
    if not any(map(_letters_and_digits, texts)):
        return  # Signs alone, such as + and −, can only be labels.
    for text in texts:
        if GAP.fullmatch(text) or not _letters_and_digits(text):
            yield text, "may mark a gap with text. Put None for a gap"
        elif DATE.search(text):
            yield text, "holds dates or times. Convert them to numbers"
    for text in _measurements(texts, counts):
        yield text, "holds numbers as text. Convert them to numbers, with None for a gap"
    spellings: dict[str, str] = {}
    for text in texts:
        if (usual := spellings.setdefault(bare(text), text)) != text:
            yield text, f"has a second spelling of {usual!r}. Use one"


def _measurements(texts: list[str], counts: Mapping[str, int]) -> list[str]:
    """If the texts are numbers rather than labels, those to show as the cause."""
    numbered, rows = [text for text in texts if re.search(r"\d", text)], sum(counts.values())
    amounts = list(filter(_is_amount, numbered))
    # A few whole numbers may be labels beside a band: 1, 2, 3+.
    whole = not any(re.search(r"\d[.,]\d", text) for text in amounts)
    if amounts and not (whole and len(texts) <= _FEW and any(map(_BAND.search, texts))):
        if 2 * sum(counts[text] for text in amounts) <= rows:
            return amounts
        strays = [text for text in texts if not re.search(r"\d", text)]
        return strays + [text for text in amounts if "," in text] + amounts
    lone = [text for text in numbered if counts[text] == 1]
    if len(lone) > 3 and 2 * len(lone) >= rows:
        return lone
    measured = [text for text in numbered if re.fullmatch(rf"\d+(?!{_ORDINAL})\D+", text)]
    units = {text.lstrip("0123456789") for text in measured}
    return measured if len(measured) > _FEW * len(units) else []


def _is_amount(text: str) -> bool:
    """One number: alone, as money or with a unit. After a word, a number only names: Site 2."""
    parts = re.fullmatch(rf"(\D*?)({_DIGITS})(\D*)", text, re.IGNORECASE)
    if not parts or _BAND.search(text):
        return False
    before, number, after = parts.groups()
    money = "Sc" in map(unicodedata.category, text) or re.fullmatch(CURRENCY, before, re.I)
    if money:
        return not re.search(r"[^\W\d]{4}|\w \w+ ", before + after)
    if _letters_and_digits(before) or before == "#":
        return False
    unit = re.fullmatch(rf"\W*(°[CF])?| \S+|(?!{_ORDINAL})[a-z]{{2,}}", after)
    return bool(unit) or not number.isdigit() or (len(number) > 1 and after in ("k", "K", "M"))


def _letters_and_digits(text: str) -> bool:
    return any(map(str.isalnum, text))


def bare(text: str) -> str:
    """Without case, accents or punctuation, but for signs that tell labels apart: A+, A-, 1-2."""
    plain = re.sub(" ?[-‐–—−] ?", "-", unicodedata.normalize("NFKD", text.casefold()))
    stops = r"(?<!\d)[.,:/ ]|[.,:/ ](?!\d)|(?<=[^\W\d])-(?=\w)|(?<=\d)-(?=[^\W\d])"
    return re.sub(rf"{stops}|[\u0300-\u036f_;!?*'’\"“”()。]", "", plain)
