"""Checks that Sente and Hugo made the same essays of the corpus: words, formulas, headings and links."""

import html
import re
import sys
from pathlib import Path

# Each finds an essay's text, and within it a formula's TeX.
SENTE = (r'<div class="prose">(.*)</article>', r'<span class="math.*?<span class="tex"[^>]*>(.*?)</span>')
HUGO = (r"</nav>(.*)</body>", r"<math.*?<annotation[^>]*>(.*?)</annotation>.*?</math>")


def reading(page: Path, patterns: tuple[str, str]) -> tuple[list[str], ...]:
    whole = page.read_text(encoding="utf-8")
    body = re.findall(patterns[0], whole, re.DOTALL)[0]
    formulas = [html.unescape(tex).strip() for tex in re.findall(patterns[1], body, re.DOTALL)]
    prose = re.sub(patterns[1], " FORMULA ", body, flags=re.DOTALL)
    titles = [re.sub("<[^>]*>", "", title) for title in re.findall("<h[12][^>]*>(.*?)</h[12]>", whole)]
    return titles, formulas, re.findall('href="(/[^"]*)"', prose), re.sub("<[^>]*>", "", prose).split()


def check(ours: Path, theirs: Path, essays: int) -> None:
    """Stops the benchmark at the first difference between the two output folders."""
    names, their_names = (sorted(path.name for path in out.glob("essay-*")) for out in (ours, theirs))
    if names != their_names or len(names) != essays:
        sys.exit(f"of {essays} essays, sente made {len(names)} and Hugo {len(their_names)}")
    for name in names:
        sides = reading(ours / name / "index.html", SENTE), reading(theirs / name / "index.html", HUGO)
        for part, mine, other in zip(["headings", "formulas", "links", "words"], *sides):
            if mine != other or not mine:
                sys.exit(f"sente and Hugo differ in the {part} of {name}")
