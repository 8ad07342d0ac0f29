"""The YAML files in which users define their own types and intents."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, NoReturn

import yaml

from earmark.pipeline.spans import MAX_SPAN_WORDS
from earmark.schemas import EarmarkError
from earmark.schemas.words import count_words, split_words

BUILT_IN_INTENTS = Path(__file__).with_name("intents.yaml")
MAX_FILE_BYTES = 1024 * 1024
MAX_ENTRIES = 500
MAX_EXAMPLES = 200
MAX_TEXT_WORDS = 100

_NAME = re.compile(r"[^\W\d_][\w .-]{0,63}")
_MARKED = re.compile(r"\[([^\[\]]*)\]")
_FLAGS = {"true": True, "yes": True, "false": False, "no": False}


class DefinitionError(EarmarkError):
    """A types or intents file that cannot be used."""


class MarkedText(NamedTuple):
    words: list[str]
    spans: list[tuple[int, int]]


class Definition(NamedTuple):
    description: str
    examples: list[MarkedText]
    secret: bool = False
    catalog: Path | None = None

    @property
    def texts(self) -> list[str]:
        examples = [" ".join(each.words) for each in self.examples]
        return [self.description, *examples] if self.description else examples


def read_types(path: Path, reserved: frozenset[str] = frozenset()) -> dict[str, Definition]:
    return _File(path, ("description", "examples", "secret", "catalog"), reserved).definitions()


def read_intents(path: Path) -> dict[str, Definition]:
    return _File(path, ("description", "examples"), frozenset()).definitions()


class _File:
    """Reads YAML's nodes, which know their lines, and in which `no` and `007` are still text."""

    def __init__(self, path: Path, fields: tuple[str, ...], reserved: frozenset[str]) -> None:
        self._path, self._fields, self._reserved = path, fields, reserved
        self._marked = "secret" in fields

    def _fail(self, node: yaml.Node, cause: str) -> NoReturn:
        raise DefinitionError(f"{self._path}, line {node.start_mark.line + 1}: {cause}")

    def definitions(self) -> dict[str, Definition]:
        found: dict[str, Definition] = {}
        for key, value in self._pairs(self._root(), "names, each with a description or examples"):
            if not _NAME.fullmatch(key.value):
                self._fail(
                    key, "a name is up to 64 letters, digits, _ . - or spaces, a letter first"
                )
            if key.value in self._reserved:
                self._fail(key, f"`{key.value}` is a built-in type: choose another name")
            if len(found) == MAX_ENTRIES:
                self._fail(key, f"more than {MAX_ENTRIES} entries")
            found[key.value] = self._definition(key, value)
        return found

    def _root(self) -> yaml.Node:
        with self._path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            raise DefinitionError(f"{self._path} is larger than {MAX_FILE_BYTES:,} bytes")
        try:
            root: yaml.Node | None = yaml.compose(content, yaml.SafeLoader)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            cause = (
                f"not valid YAML ({error.problem}); indent with spaces, and quote text with [ or :"
            )
            raise DefinitionError(f"{self._path}, line {line}: {cause}") from None
        except yaml.reader.ReaderError as error:
            raise DefinitionError(f"{self._path} is not UTF-8 text, at {error.position}") from None
        except RecursionError:
            raise DefinitionError(f"{self._path} is nested too deeply") from None
        if root is None:
            raise DefinitionError(f"{self._path} defines nothing")
        return root

    def _pairs(self, node: yaml.Node, expected: str) -> Iterator[tuple[yaml.Node, yaml.Node]]:
        if not isinstance(node, yaml.MappingNode) or not node.value:
            self._fail(node, f"expected {expected}")
        seen = set()
        for key, value in node.value:
            if self._scalar(key).lower() in seen:
                self._fail(key, "this name is given twice")
            seen.add(key.value.lower())
            yield key, value

    def _scalar(self, node: yaml.Node) -> str:
        if not isinstance(node, yaml.ScalarNode):
            self._fail(node, "expected text; put quotes around text that starts with [")
        return "" if node.tag.endswith(":null") else str(node.value)

    def _text(self, node: yaml.Node) -> str:
        if not 0 < count_words(self._scalar(node)) <= MAX_TEXT_WORDS:
            self._fail(node, f"a description or an example has 1 to {MAX_TEXT_WORDS} words")
        return str(node.value)

    def _definition(self, name: yaml.Node, node: yaml.Node) -> Definition:
        fields = {}
        for key, value in self._pairs(node, f"`description` or `examples` under `{name.value}`"):
            if key.value.lower() not in self._fields:
                self._fail(key, f"an unknown field; the fields are {', '.join(self._fields)}")
            fields[key.value.lower()] = value
        description, secret, catalog = map(fields.get, ("description", "secret", "catalog"))
        examples = self._examples(fields["examples"]) if "examples" in fields else []
        if not (description or examples):
            self._fail(name, f"`{name.value}` needs a description or examples")
        if secret and self._scalar(secret).lower() not in _FLAGS:
            self._fail(secret, "`secret` is true or false")
        return Definition(
            self._text(description) if description else "",
            examples,
            bool(secret and _FLAGS[secret.value.lower()]),
            self._path.parent / self._scalar(catalog) if catalog else None,
        )

    def _examples(self, node: yaml.Node) -> list[MarkedText]:
        if not isinstance(node, yaml.SequenceNode) or len(node.value) > MAX_EXAMPLES:
            self._fail(node, f"`examples` is a list of at most {MAX_EXAMPLES} texts")
        examples = [self._example(each) for each in node.value]
        if self._marked and examples and not any(each.spans for each in examples):
            self._fail(node, "no example marks its entity in [square brackets]")
        return examples

    def _example(self, node: yaml.Node) -> MarkedText:
        example = MarkedText([], [])
        for number, part in enumerate(_MARKED.split(self._text(node))):
            words = split_words(part)
            if self._marked and re.search(r"[\[\]]", part):
                self._fail(node, "the square brackets do not pair up")
            if self._marked and number % 2:
                if not 0 < len(words) <= MAX_SPAN_WORDS:
                    self._fail(node, f"a marked entity has 1 to {MAX_SPAN_WORDS} words")
                example.spans.append((len(example.words), len(example.words) + len(words)))
            example.words.extend(words)
        return example
