"""What a sheet says, before it is written in any format. All of its text is plain."""

from typing import NamedTuple


class Entry(NamedTuple):
    key: str
    name: str
    other_names: str
    value: str
    meaning: str
    notes: tuple[str, ...]
    example: str
    example_note: str


class Section(NamedTuple):
    title: str
    entries: tuple[Entry, ...]


class Document(NamedTuple):
    title: str
    paragraphs: tuple[str, ...]
    sections: tuple[Section, ...]
    readings: tuple[tuple[str, str], ...]  # each switch's question, and its answer here
