"""The characters of a name: how a reader counts them, and where an invisible one has a job."""

import regex

# These draw nothing, yet Unicode files them under letters, marks and symbols: Braille's empty
# cell, the null note head, the object mark, the half fill space and three ancient scripts' blanks.
_BLANKS = r"\u2800\U0001d159\ufffc\u303f\U00013441\U00013442\U00016fe4"
_UNSEEN = rf"\p{{Cf}}\p{{Default_Ignorable_Code_Point}}{_BLANKS}"

INVISIBLE = regex.compile(rf"[\p{{C}}\p{{Zl}}\p{{Zp}}{_UNSEEN}]")
_PADDING = regex.compile(rf"[\p{{White_Space}}{_UNSEEN}]*")
_PADDING_AT_THE_END = regex.compile(_PADDING.pattern, regex.REVERSE)

# The contexts of RFC 5892, appendix A, and those that the Unicode Standard gives for its scripts.
_HAS_A_JOB = regex.compile(
    r"""
    # A non-joiner between two letters that would join, as in Persian
      (?<=[\p{Joining_Type=D}\p{Joining_Type=L}][\p{Joining_Type=T}--\p{Cf}]*) \u200c
      (?=[\p{Joining_Type=T}--\p{Cf}]*[\p{Joining_Type=D}\p{Joining_Type=R}])
    # After a virama, either picks the form of a conjunct. A joiner also shapes a last letter.
    | (?<=\p{L}\p{M}*\p{ccc=Virama}) (?:\u200d|\u200c(?=[\s\p{M}]*\p{L}))
    # A joiner before a virama, as in Bengali's ra with ya-phalaa and Sinhala's touching letters
    | (?<=\p{Indic_Syllabic_Category=Consonant}) \u200d (?=\p{ccc=Virama}\p{L})
    # One variation selector after a character that has variants
    | (?<=[\p{Ideographic}&&\p{Han}]) [\ufe00-\ufe02\U000e0100-\U000e01ef]
    | (?<=[[\p{Myanmar}\p{Phags_Pa}]&&[\p{L}\p{Mc}]]) \ufe00
    | (?<=[\p{Mongolian}&&\p{L}]) [\u180b-\u180d\u180f]
    | (?<=[\p{Emoji}--\p{Emoji_Component}]) [\ufe0e\ufe0f]
    # Mongolian's gap before a last vowel
    | (?<=\p{Mongolian}) \u180e (?=[\u1820\u1821])
    """,
    regex.VERBOSE | regex.VERSION1,
)

# Unicode lets a grapheme run on for ever. A row of jamo is drawn as a row of blocks, though.
_CHARACTER = regex.compile(r"(?:\p{hst=L}\p{hst=V}|\p{hst=LV})\p{hst=T}?\p{M}*|\p{Hangul}\p{M}*|\X")
_NOT_A_MARK = regex.compile(r"[^\p{M}\p{Cf}]")
_LONGEST_CONJUNCT = 5
_LONGEST_EMOJI = 16


def trimmed(text: str) -> str:
    """Without the spaces and invisible characters at its ends, except what shapes the last one."""
    text = _PADDING.sub("", text, count=1)
    visible = len(_PADDING_AT_THE_END.sub("", text, count=1))
    last = characters_of(text[max(0, visible - _LONGEST_EMOJI) : visible])[-1:]
    for end in range(min(len(text), visible + _LONGEST_EMOJI), visible, -1):
        if _is_emoji("".join(last) + text[visible:end]):
            return text[:end]
    return text[: visible + bool(_HAS_A_JOB.match(text, visible))]


def characters_of(text: str) -> list[str]:
    """What a reader would count. A grapheme longer than any script needs counts in full."""
    characters = []
    for each in _CHARACTER.findall(text):
        overlong = len(_NOT_A_MARK.findall(each)) > _LONGEST_CONJUNCT and not _is_emoji(each)
        characters += list(each) if overlong else [each]
    return characters


def stray_character(text: str) -> str | None:
    """The first control or invisible character that has no job where it stands."""
    end = 0
    for character in characters_of(text):
        start, end = end, end + len(character)
        for found in INVISIBLE.finditer(text, start, end):
            if not (_HAS_A_JOB.match(text, found.start()) or _is_emoji(character)):
                return found[0]
    return None


def _is_emoji(character: str) -> bool:
    import emoji  # its table is large, and most commands never check a name

    # Some keyboards add the colour selector to an emoji that needs none.
    return emoji.is_emoji(character) or (character[1:] == "\ufe0f" and emoji.is_emoji(character[0]))
