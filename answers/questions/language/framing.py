"""Take the chat off a question, and put "X, right?" as the plain question that it is.

No card is dropped or moved past another, so the cards named keep their order.
"""

import re
from collections.abc import Sequence

_PERSON = (
    r"(?:(?:my|a|the|our|some) )?"
    r"(?:opponent|friend|buddy|brother|sister|judge|unit|someone|people|he|she|they)"
)
_WHEN = r"(?:last (?:night|week|weekend)|yesterday|today|tonight|earlier|the other day)"
_WHERE = r"(?:at|in|during) (?:(?:my|our|a|the) )?(?:locals|lgs|store|game|match|nexus night)"
_CHAT = (
    r"(?:hi|hey|hello|yo)(?: (?:units|all|everyone|folks|there))?|good (?:morning|evening)"
    r"|(?:(?:a|one|another|quick|dumb|stupid|silly|noob|newbie|beginner|simple|basic|random"
    r"|rules?|ruling) )+(?:q|question|one(?= ,))|(?:q|question)(?= ,)"
    r"|(?:i am (?:a )?)?(?:noob|newbie|new player|beginner|new)(?: here| to (?:the|this) game)"
    r"|(?:i am (?:a )?)?(?:noob|newbie|new player|beginner|new)(?= ,)"
    r"|sorry(?: if this (?:has been|was|is) (?:asked|answered|obvious|dumb)(?: before| already)?)?"
    rf"|(?:we had this(?: come up| happen)?|this came up|this happened)(?: {_WHERE}| {_WHEN})*"
    r"|(?:just )?to (?:be (?:sure|clear)|clarify|confirm|check)|settle (?:an argument|a debate)"
    r"|out of curiosity|just curious|ok|okay|so|wait|um+|hm+|also|btw|please"
)
_OPENING = re.compile(rf"^(?:(?:{_CHAT})(?: but)? |, )+")
_CLOSING = re.compile(
    r"(?: (?:,|thanks?(?: you)?(?: in advance)?|thx|ty|tia|cheers|please|lol|lmao|haha|btw"
    rf"|(?:this )?came up(?: {_WHERE}| {_WHEN})+))+$"
)
_EITHER_WAY = re.compile(r"(?: ,)? (?:yes or no|or (?:no|not|nah))$")
_SAYS = rf"(?P<who>{_PERSON}) (?:says?|said|claims?|claimed|insists?|thinks?|told me)(?: that)?"
_HEARD = r"i (?:heard|read|think|assume|was told)(?: that)?"
_AGREED = r"(?:is (?:that|this|he|she|it) |are they )?(?:right|correct|true)"
_STATEMENTS = (
    re.compile(rf"(?P<scene>.*? , )??(?:{_SAYS} |{_HEARD} )?(?P<claim>[^,]+?)(?: ,)? {_AGREED}"),
    re.compile(
        r"(?P<scene>.* , )?(?:is it (?:true|correct|right) that|am i (?:right|correct) that"
        r"|(?:i was |i am |just )*wondering (?:if|whether)"
        r"|(?:does anyone|anyone|do you) know (?:if|whether)"
        r"|can (?:someone|anyone|you) (?:confirm|tell me) (?:if|whether|that)) (?P<claim>[^,]+)"
    ),
)
_AUXILIARIES = {"can", "could", "may", "is", "are", "am", "will", "would", "do", "does"}
_SCENE = {"if", "when", "while", "after", "once", "because", "that", "which"}
_OPEN = {"what", "which", "who", "how", "why", "where", "should"}
_NEGATIONS = {"not", "no", "never", "nothing", "nobody"}


def unframed(words: Sequence[str]) -> list[str]:
    line = _CLOSING.sub("", _OPENING.sub("", " ".join(words)))
    # "Does it die or not" is one question, but "is it exhausted or not exhausted" is left alone.
    line = _EITHER_WAY.sub("", line)
    for pattern in _STATEMENTS:
        if (found := pattern.fullmatch(line)) and (asked := _as_question(found)):
            line = (found["scene"] or "") + asked
            break
    return line.split() or list(words)


def _as_question(found: re.Match[str]) -> str | None:
    """None if yes could be taken either way, as after "it doesn't die, right?"."""
    claim = found["claim"].removeprefix("so ").split()
    if claim[0] in ("if", "when"):  # "if it is stunned it deals damage": the condition goes last
        subjects = [at for at, word in enumerate(claim[3:-1], 3) if word in ("i", "it", "they")]
        if len(subjects) != 1 or "<card>" in claim:
            return None
        claim = [*claim[subjects[0] :], *claim[: subjects[0]]]
    main = next((claim[:at] for at, word in enumerate(claim) if word in _SCENE), claim)
    if len(main) < 2 or main[0] in _AUXILIARIES or (_NEGATIONS | _OPEN) & set(main):
        return None
    if found.groupdict().get("who") and claim[0] in ("he", "she"):
        claim = [{claim[0]: "they", "his": "their", "her": "their"}.get(w, w) for w in claim]
    main = main[: main.index("means")] if "means" in main else main
    verb = next((at for at, word in enumerate(main) if word in _AUXILIARIES), None)
    if verb is None:
        return " ".join(("does", *claim))
    return " ".join((claim[verb], *claim[:verb], *claim[verb + 1 :]))
