"""Puts pieces together into a small library, which can be written under any names."""

import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from pieces import PIECES, Edit

# So many seeds in a row have each piece once between them.
HANDS = 4
SLOT = re.compile(r"\$([A-Za-z]+)")


@dataclass
class Library:
    rng: random.Random
    pieces: list[str]
    # What stands for each plain name of a file, folder or macro, if not that name itself.
    spellings: dict[str, str] = field(default_factory=dict)

    def fill(self, piece: str, template: str) -> str:
        number = list(PIECES).index(piece)

        def spell(slot: re.Match[str]) -> str:
            plain = plain_name(slot[1], number)
            return self.spellings.get(plain, plain)

        return SLOT.sub(spell, template).replace("@", f"lib{number}")

    def names(self) -> list[str]:
        """The plain names of all files, folders and macros."""
        return sorted(
            {
                plain_name(slot, list(PIECES).index(piece))
                for piece in self.pieces
                for path, text in PIECES[piece].files.items()
                for slot in SLOT.findall(f"{path} {text}")
            }
        )

    def rename(self, new_name: Callable[[str], str]) -> None:
        self.spellings = {name: new_name(name) for name in self.names()}

    def plain(self, text: str) -> str:
        """The text with each name as it is when nothing is renamed."""
        for name, spelling in self.spellings.items():
            text = text.replace(spelling, name)
        return text

    def files_of(self, piece: str) -> dict[str, str]:
        return {
            self.fill(piece, path): spaced(self.fill(piece, text))
            for path, text in PIECES[piece].files.items()
        }

    def files(self) -> dict[str, str]:
        return {path: text for piece in self.pieces for path, text in self.files_of(piece).items()}

    def arguments(self) -> list[str]:
        return [self.fill(piece, each) for piece in self.pieces for each in PIECES[piece].arguments]

    def edits_of(self, piece: str) -> Iterator[Edit]:
        for edit in PIECES[piece].edits:
            yield {
                self.fill(piece, path): text and spaced(self.fill(piece, text))
                for path, text in edit.items()
            }

    def random_edit(self) -> Edit:
        """Deletes a header or one of its includes, or has it define a macro or include another."""
        files = self.files()
        headers = [path for path in files if path.startswith("include/")]
        path, other = self.rng.choice(headers), self.rng.choice(headers)
        text = files[path]
        texts: list[str | None] = [f"{text}#include <{other.removeprefix('include/')}>\n"]
        texts += [text.replace(line, "") for line in re.findall("#include.*", text)]
        macros = [name for name in self.names() if name.isupper()]
        if macros:
            texts.append(f"{text}#define {self.rng.choice(macros)} 1\n")
        if len(headers) > 1:
            texts.append(None)
        return {path: self.rng.choice(texts)}


def plain_name(slot: str, number: int) -> str:
    return f"LIB{number}_{slot}" if slot.isupper() else f"{slot}{number}"


def spaced(text: str) -> str:
    """Puts an empty line above each line, where a comment can go without moving anything."""
    return "".join(f"\n{line}\n" for line in text.split("\n"))


def commented(text: str, comments: list[str]) -> str:
    """Fills the empty lines of a spaced text, and adds all the comments again at its end."""
    lines = text.splitlines()
    filled = [line or comments[index // 2 % len(comments)] for index, line in enumerate(lines)]
    return "\n".join([*filled, *comments, ""])


def seeded_library(seed: int) -> Library:
    """Every other deal gives very small libraries, in which one header would tip a vote."""
    deal, hand = divmod(seed, HANDS)
    deck = random.Random(deal).sample(list(PIECES), len(PIECES))
    pieces = deck[hand::HANDS]
    return Library(random.Random(seed), pieces[: 1 + hand % 2] if deal % 2 else pieces)
