"""Words from which a checker might guess, and names and comments that hold them."""

import itertools
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass

from harness import ROOT

# A new name has so many ordinary words, and as many from the table of conventions.
WORDS_IN_A_NAME = 5
# A project may use each of these for a purpose of its own.
PATH_WORDS = (
    "win win32 windows mac apple android metal os sys config conf src source test internal private "
    "impl detail user custom local port cuda hip sycl main"
)
MACRO_WORDS = (
    "DOC DOCS DOXYGEN BUILDING INTERNAL INSIDE EXPORTS CMAKE SOURCE MAIN IMPL DEFINE DEFINED HAVE "
    "HOOK CUSTOM TYPES NO USE WIN MAC OS LINUX GCC WIDE LARGE VERSION CONFIG H INCLUDED"
)
COMMENT_WORDS = (
    "private internal Internal deprecated generated __clang__ __GNUC__ __cplusplus __global__ "
    'consteval namespace extern "C" sycl::queue do not include this file directly'
)


@dataclass
class Convention:
    is_whole_name: bool
    words: list[str]

    def matches(self, name: str) -> bool:
        if self.is_whole_name:
            return name in self.words
        return any(f"_{word}_" in f"_{name}_" for word in self.words)


def read_conventions() -> list[Convention]:
    """The rows of the checker's table. A row's words are its last argument."""
    table = (ROOT / "checker/project/roles/conventions.def").read_text()
    rows = re.findall(
        r'^CONVENTION\(\w+,[^,]+,\s*(\w+),.*?,((?:\s*"[^"]*")+)\)$', table, re.MULTILINE | re.DOTALL
    )
    if not rows or len(rows) != table.count("\nCONVENTION("):
        raise ValueError("conventions.def has a row of an unknown form")
    return [
        Convention(match == "WHOLE_NAME", words.replace('"', "").split()) for match, words in rows
    ]


CONVENTIONS = read_conventions()


def endlessly(rng: random.Random, words: list[str]) -> Iterator[str]:
    """Gives each word once before it gives any again."""
    return itertools.cycle(rng.sample(words, len(words)))


class Speller:
    """Puts telling words into names, but never so that one of the conventions applies."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.path_words = endlessly(rng, PATH_WORDS.split())
        self.macro_words = endlessly(rng, MACRO_WORDS.split())
        # Each row gets the same share, however many words it has.
        self.rows = itertools.cycle([endlessly(rng, row.words) for row in CONVENTIONS])

    def longer_word(self) -> str:
        """Holds a word of the table, as MEDIACPP holds ACPP."""
        word = next(next(self.rows)).split(".")[0]
        return self.rng.choice([f"X{word}", f"X{word}S", f"{word.lstrip('_')}X"])

    def rename(self, name: str) -> str:
        is_macro = name.isupper()
        ordinary = self.macro_words if is_macro else self.path_words
        while True:
            words = [name, *itertools.islice(ordinary, WORDS_IN_A_NAME)]
            words += [self.longer_word() for _ in range(WORDS_IN_A_NAME)]
            self.rng.shuffle(words)
            new = "_".join(words) if is_macro else "_".join(words).lower()
            if not any(convention.matches(new) for convention in CONVENTIONS):
                return new


def comments(macros: list[str]) -> dict[str, list[str]]:
    """Lines of comments, by what they say."""
    table = " ".join(word for convention in CONVENTIONS for word in convention.words)
    return {
        "telling words": [f"/* {COMMENT_WORDS} */", f"// {COMMENT_WORDS} {table}"],
        "#undef": [f"/* #undef {macro} */" for macro in macros],
        "#define": [
            form.format(macro)
            for macro in macros
            for form in ("//#define {}", "/* #define {} 1 */")
        ],
    }
