"""Balls and cells as HTML. Styles are inline, since notebooks drop style sheets."""

from collections.abc import Container, Iterable
from html import escape

# The background and the letter's colour, as in the explorer.
_PAINT = {
    "R": ("#cf3038", "#fff"),
    "Y": ("#f5c531", "#2a2200"),
    "B": ("#2563d0", "#fff"),
    "G": ("#17813f", "#fff"),
    "W": ("#fafafa", "#222"),
    "+": ("#3451c9", "#fff"),
    "-": ("#dcd9d0", "#222"),
}
_PIECE = "display:inline-block;width:1.8em;line-height:1.8em;margin:0.25em 0.2em;text-align:center;font-weight:bold"


# A piece takes 200 bytes, and a notebook keeps them all.
_MOST_PIECES = 3000


def fits(boards: Iterable[str]) -> bool:
    """If not, `_repr_html_` gives `None`, and a notebook shows the text."""
    return sum(map(len, boards)) <= _MOST_PIECES


def pieces(letters: str, marked: Container[int] = ()) -> str:
    return "".join(_piece(letter, place in marked) for place, letter in enumerate(letters)) or words("empty")


def _piece(letter: str, is_marked: bool) -> str:
    background, colour = _PAINT[letter]
    shape = f"border-radius:{'22%' if letter in '+-' else '50%'};box-shadow:0 0 0 1px #8888"
    mark = ";outline:0.15em solid #f07800;outline-offset:0.03em" if is_marked else ""
    sign = letter.replace("-", "−")
    return f'<span style="{_PIECE};{shape};background:{background};color:{colour}{mark}">{sign}</span>'


def words(text: str) -> str:
    return f'<span style="margin:0 0.5em">{escape(text)}</span>'


def table(rows: Iterable[tuple[str, str]]) -> str:
    """Each row is a caption, and the HTML beside it."""
    cell = '<td style="text-align:left;padding:0.1em 0.5em">'
    return (
        "<table>"
        + "".join(f"<tr>{cell}{escape(caption)}</td>{cell}{html}</td></tr>" for caption, html in rows)
        + "</table>"
    )
