"""Obsidian's YAML front matter, to and from the plain pairs that a page keeps."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import yaml

from rules import limits

Pairs = list[tuple[str, str]]

# It types nothing, so `no` stays a word and `1492-13-40` a date.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_HEAD = re.compile(r"---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_KEY = r"[^\s#:-][^:\n]*:"
_ENTRY = re.compile(rf"^({_KEY})(.*(?:\n(?!{_KEY}).*)*)", re.MULTILINE)
# People leave links, tags and colours unquoted. YAML would read lists, types and comments.
_UNQUOTED = re.compile(rf"(?m)^({_KEY}[ \t]+|[ \t]*- +)((?:!?\[\[(?!\[)|!\[|#\S).*)")
_SYNONYMS = {"alias": "aliases", "aliases": "aliases", "tag": "tags", "tags": "tags"}
# What parts the items of a list that was written on one line.
_BETWEEN = {"aliases": ",", "tags": r"[\s,]"}
_PLAIN = re.compile(r"(?:\w|-[0-9])[\w .,'’()/+-]*")


@dataclass(frozen=True)
class Properties:
    pairs: Pairs
    body: str
    is_broken: bool = False


def read(text: str) -> Properties:
    """Where the YAML is broken, each entry is read by itself, and a bad one is kept as typed."""
    if not (head := _HEAD.match(text)):
        return Properties([], text)
    source, body = _UNQUOTED.sub(_quote, head[1]), text[head.end() :]
    if (pairs := _parsed(source)) is not None:
        return Properties(list(_tidied(pairs)), body)
    if not _ENTRY.match(source.lstrip()):
        return Properties([], text)  # Prose between two rules.
    entries = _ENTRY.finditer(source.lstrip())
    pairs = [pair for each in entries for pair in _parsed(each[0]) or [(each[1][:-1], each[2])]]
    return Properties(list(_tidied(pairs)), body, is_broken=True)


def _quote(found: re.Match[str]) -> str:
    return found[1] + _quoted(found[2].rstrip())


def _parsed(source: str) -> Pairs | None:
    try:
        root = yaml.compose(source, _LOADER) if _is_tame(source) else None
    except yaml.YAMLError:
        return None
    if isinstance(root, yaml.MappingNode):
        return list(_flattened("", root))
    return None if source.strip() else []


def _is_tame(source: str) -> bool:
    """Aliases can make a few lines into gigabytes, and deep nesting overflows the stack."""
    depth = 0
    for event in yaml.parse(source, _LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if isinstance(event, yaml.AliasEvent) or depth > limits.VAULT_DEPTH:
            return False
    return True


def _flattened(key: str, node: yaml.Node) -> Iterator[tuple[str, str]]:
    """A list repeats its key, and a nested entry gets one like `stats.hp`."""
    if isinstance(node, yaml.MappingNode):
        for name, value in node.value:
            inner = ", ".join(words for _, words in _flattened("", name))[: limits.PAGE_NAME]
            between = _BETWEEN.get(_SYNONYMS.get(inner.lower(), ""))
            if between and not key and isinstance(value, yaml.ScalarNode):
                yield from ((inner, each) for each in re.split(between, value.value))
            else:
                yield from _flattened(f"{key}.{inner}" if key else inner, value)
    elif isinstance(node, yaml.ScalarNode):
        yield key, node.value
    elif name := _unquoted_link(node):
        yield key, f"[[{name}]]"
    else:
        for item in node.value:
            yield from _flattened(key, item)


def _unquoted_link(node: yaml.Node) -> str:
    """Inside a list, `[[Bob, the Bold]]` has come out as a list of a list of two."""
    inner = node.value[0] if len(node.value) == 1 else None
    if not (isinstance(inner, yaml.SequenceNode) and inner.flow_style):
        return ""
    words = [each.value for each in inner.value]
    return ", ".join(words) if all(isinstance(each, str) for each in words) else ""


def _tidied(pairs: Pairs) -> Iterator[tuple[str, str]]:
    for typed, value in pairs:
        key, value = _one_line(typed.replace(":", " ")[: limits.PAGE_NAME]), _one_line(value)
        key = _SYNONYMS.get(key.lower(), key)
        values = re.split(r",|(?<!\S)#", value) if key == "tags" else [value]
        yield from ((key, each.strip()) for each in values if key and each.strip())


def _one_line(text: str) -> str:
    return " ".join(text.replace("\0", " ").split())


def written(pairs: Iterable[tuple[str, str]], body: str) -> str:
    grouped: dict[str, list[str]] = {}
    for key, value in pairs:
        if value:
            grouped.setdefault(key, []).append(value)
    lines = []
    for key, values in grouped.items():
        if key in _BETWEEN or len(values) > 1:
            lines += [f"{_scalar(key)}:", *(f"  - {_scalar(each)}" for each in values)]
        else:
            lines.append(f"{_scalar(key)}: {_scalar(values[0])}")
    # An empty head keeps a rule on the first line from being taken for one.
    return "\n".join(["---", *lines, "---", body]) if lines or _HEAD.match(body) else body


def _scalar(value: str) -> str:
    """Unquoted where that is safe, so that Obsidian still takes 12 for a number."""
    return value if _PLAIN.fullmatch(value) else _quoted(value)


def _quoted(value: str) -> str:
    return json.dumps(value, ensure_ascii=False)
