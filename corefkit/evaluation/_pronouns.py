"""What error analysis counts as a pronoun."""

from corefkit.document import Document
from corefkit.evaluation._inputs import Mention

_TAGS = frozenset({"PRP", "PRP$", "WP", "WP$", "WDT", "WRB", "DT"})
_LIST = """
    i me my mine myself we us our ours ourself ourselves you your yours yourself yourselves ya thyself
    he him his himself she her hers herself it its itself they them their theirs themself themselves 'em em one oneself
    who whom whose what when where which how whoever whomever whatever this that these those
    everybody everyone anybody anyone somebody someone nobody noone none something nothing everything
    all few several some many most
"""
_WORDS = frozenset(_LIST.split())


def is_pronoun(document: Document, mention: Mention) -> bool:
    start, end = mention[:2]
    tagged = document.tags is not None and document.tags[start] in _TAGS
    return end - start == 1 and (tagged or document.words[start].lower() in _WORDS)
