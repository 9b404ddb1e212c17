"""Right-to-left words inside the product's English sentences.

Left alone, a Hebrew or Arabic name takes the numbers and punctuation after it along, and at the
start of a sentence it turns the whole sentence round. Unicode's isolates prevent that in any text:
in HTML, in an option or a title, and in a download.
"""

import re

_RIGHT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_LEFT_LETTER = rf"[^\W\d_{_RIGHT}]"
_BETWEEN = rf"(?:(?!{_LEFT_LETTER})[^{_RIGHT}()“”·→\n])"
_WORDS = rf"[{_RIGHT}]++(?:{_BETWEEN}*+[{_RIGHT}]++)*+"
# Its words with their brackets, and a number that ends it, as in "Goblin 2".
_RUN = re.compile(rf"{_WORDS}(?: \({_WORDS}\)(?: {_WORDS})?)*+(?: [0-9]++(?=[,.]?$|[,.] ))?!*")
# Embeddings, overrides and isolates. One that is left open, or closes ours, would spill out.
_TURNS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_FIRST_STRONG, _END, _LEFT_TO_RIGHT = "\u2068", "\u2069", "\u200e"


def without_turns(text: str) -> str:
    return _TURNS.sub("", text)


def isolated(sentence: str) -> str:
    """An English sentence, with each run of right-to-left words kept to itself."""
    if sentence.isascii() or not (_RUN.search(sentence) or _TURNS.search(sentence)):
        return sentence
    sentence = _RUN.sub(rf"{_FIRST_STRONG}\g<0>{_END}", without_turns(sentence))
    # Whoever guesses a paragraph's direction looks at its first letter, even inside an isolate.
    is_mixed = sentence.startswith(_FIRST_STRONG) and re.search(_LEFT_LETTER, sentence)
    return _LEFT_TO_RIGHT + sentence if is_mixed else sentence


def set_apart(text: str) -> str:
    """One person's own words, such as a name or a quote, which run in their own direction."""
    if text.isascii():
        return text
    text = without_turns(text)
    return f"{_FIRST_STRONG}{text}{_END}" if _RUN.search(text) else text
