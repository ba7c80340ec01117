"""The docs, for tests that run their examples."""

from tests.support.programs import ROOT


def split_at(page, heading):
    """A page's text before and after one of its `##` headings."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    before, after = text.split(f"\n## {heading}\n")
    return before, after
