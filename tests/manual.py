"""The manual's pages, and the code samples in them."""

import re

from scenes import ROOT

PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def section(page, heading=None):
    """A whole page, or one heading's part of it with its subsections."""
    text = PAGES[ROOT / "docs" / page]
    if heading is None:
        return text
    return re.search(rf"^(##+) {re.escape(heading)}\n(.*?)(?=^(?!\1#)##+ |\Z)", text, re.S | re.M)[2]


def samples(page, language, heading=None):
    return re.findall(f"^```{language}\n(.*?)^```", section(page, heading), re.S | re.M)
