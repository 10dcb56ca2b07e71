"""What a sheet says, before it is written in any format. All of its text is plain."""

from typing import NamedTuple

from fansolve.questions.scoring.readings import Split
from fansolve_models.groups import Group


class Entry(NamedTuple):
    key: str
    name: str
    other_names: str
    value: str
    meaning: str
    notes: tuple[str, ...] = ()
    example: str = ""
    example_note: str = ""
    split: Split | None = None  # of the example
    pattern: tuple[Group, ...] = ()  # the suited sets that make it, where a relation between sets does


class Section(NamedTuple):
    title: str
    entries: tuple[Entry, ...]
    note: str = ""  # true of every entry


class Passage(NamedTuple):
    title: str
    paragraphs: tuple[str, ...]


class Document(NamedTuple):
    title: str
    introduction: str
    passages: tuple[Passage, ...]
    sections: tuple[Section, ...]
    rulings: tuple[tuple[str, str], ...] = ()  # each question on which rule books differ, and its answer here
