"""Checks that every public item of a release is still there, with the same signature.

Usage: api.py OLD_DOCS NEW_DOCS, two folders written by the same version of rustdoc.
"""

import html
import re
import sys
from pathlib import Path

DECLARATION = re.compile(r'<pre class="rust item-decl">(.*?)</pre>', re.DOTALL)
HEADER = re.compile(r'<(h[34]) class="code-header">(.*?)</\1>', re.DOTALL)
FIELD = re.compile(r'<span id="[^"]*field\.[^"]*"[^>]*>.*?<code>(.*?)</code>')
REQUIRED = re.compile(r'<section id="tymethod\.(\w+)"')
VARIANT = re.compile(r'<section id="variant\.(\w+)"')
# What stable Rust cannot name, and what follows from the rest.
UNSTABLE = re.compile(r"\b(Freeze|UnsafeUnpin|StructuralPartialEq) for ")
BLANKETS = '<h2 id="blanket-implementations"'


def plain(markup: str) -> str:
    """A signature without its layout and the names of its parameters."""
    text = html.unescape(re.sub(r"<[^>]*>", "", markup.replace("<div", " <div")))
    text = re.sub(r"(?<=[(,])\s*(mut )?[a-z_][a-z_0-9]*: ", " ", text.replace("ⓘ", ""))
    text = re.sub(r",?\s*\)", ")", re.sub(r"\(\s+", "(", text))
    return " ".join(text.split())


def promises(page: str) -> set[str]:
    """What a program may rely on, from one item's page."""
    page = page.partition(BLANKETS)[0]
    found = {plain(field) for field in FIELD.findall(page)}
    block = ""
    for level, markup in HEADER.findall(page):
        header = plain(markup)
        if level == "h3":
            block = header
            found.add(header)
        # The members of a trait's implementation are the trait's to promise, but for its types.
        elif " for " not in block or header.startswith("type "):
            found.add(f"{block} {{ {header} }}" if block else header)

    for markup in DECLARATION.findall(page):
        # Up to its body, whose public parts have headers of their own.
        head = re.split(r" ?\{|\(/\*|;$", plain(markup))[0]
        is_closed = "#[non_exhaustive]" not in head
        found.add(head.replace("#[non_exhaustive]", "").strip())
        if is_closed and "pub enum " in head:
            found.add(f"the only variants are {sorted(VARIANT.findall(page))}")
        if "pub trait " in head:
            found.add(f"the only required methods are {sorted(REQUIRED.findall(page))}")

    # A function that becomes const still does all that it did.
    found |= {promise.replace("const fn ", "fn ") for promise in found}
    return {promise for promise in found if not UNSTABLE.search(promise)}


def page_of(item: Path) -> str:
    """An item's page, or that of the item which its module re-exports there. Empty if neither."""
    index = item.with_name("index.html")
    if not item.exists() and index.exists():
        name = item.name.split(".")[1]
        pattern = rf'id="reexport\.{name}".*?href="([^"]*)"'
        if link := re.search(pattern, index.read_text(encoding="utf-8")):
            item = item.parent / link[1]
    return item.read_text(encoding="utf-8") if item.exists() else ""


def main(old_docs: Path, new_docs: Path) -> int:
    kept = broken = 0
    for old in sorted(old_docs.glob("*/**/*.*.html")):
        name = old.relative_to(old_docs)
        if name.parts[0] == "src":
            continue
        before = promises(old.read_text(encoding="utf-8"))
        now = promises(page_of(new_docs / name))
        for promise in sorted(before - now):
            print(f"{name}: no longer holds: {promise}")
        kept += len(before & now)
        broken += len(before - now)
    print(f"Of the release's signatures, {kept} are kept and {broken} are broken.")
    return 1 if broken or not kept else 0


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
