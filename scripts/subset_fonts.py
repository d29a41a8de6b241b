"""Cut the site's web fonts down to what the book uses. See docs/site.md.

python scripts/subset_fonts.py Pretendard-Regular.ttf Pretendard-Bold.ttf STIXTwoMath-Regular.ttf

Run it after a build: it reads each page's characters and their weights from _build/html.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import batched
from pathlib import Path
from unicodedata import combining
from urllib.parse import quote

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.ttLib.scaleUpem import scale_upem
from math_core import LatexError, LatexToMathML

from bookbuild.export.chromium import launch_chromium

ROOT = Path(__file__).parents[1]
FONTS = ROOT / "src/bookbuild/html/theme/static/fonts"
SITE = ROOT / "_build/html"

# Returns the page's regular and bold text. Templates hold the messages for known mistakes.
GET_TEXT_BY_WEIGHT = """() => {
  for (const template of document.querySelectorAll("template")) template.after(template.content);
  const texts = { 400: "", 700: "" };
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const { fontFamily, fontWeight } = getComputedStyle(node.parentElement);
    if (fontFamily.includes("Book Math") && !/[가-힣]/.test(node.data)) continue;
    texts[fontWeight > 500 ? 700 : 400] += node.data;
  }
  for (const element of document.body.querySelectorAll("*:not(math *, pre *)")) {
    for (const pseudoElement of ["::before", "::after"]) {
      const { content, fontWeight } = getComputedStyle(element, pseudoElement);
      texts[fontWeight > 500 ? 700 : 400] += content;
    }
  }
  return texts;
}"""
# Pretendard has 2,048, but its straight edges and extrema lie on even coordinates.
TEXT_UNITS_PER_EM = 1024
# A character is in the shared subset if this fraction of the directories use it.
SHARED_FRACTION = 0.75
# Scripts insert these and the pages' titles in bold, after the page has loaded.
BOLD_MESSAGES = "맞았다 아직 아니다 검사 개를 가운데 모두 통과했다 통과한 문제다"
BOLD_MESSAGES += " 이어서 읽기 다시 풀 문제 절별 진도"
TITLE = re.compile(r"^\(.+\)=\n+# (.*)", re.M)
FORMULA = re.compile(r"\$\$(.+?)\$\$|\$([^$]+)\$", re.S)
TIE = re.compile(r"\{(?:=[^}]*|given)\}")
SYLLABLES_PER_INITIAL = 588


def span(first: str, last: str) -> str:
    return "".join(map(chr, range(ord(first), ord(last) + 1)))


SYLLABLES = span("가", "힣")
# The 2,350 of KS X 1001, which spell nearly all Korean text.
COMMON_SYLLABLES = {syllable for syllable in SYLLABLES if len(syllable.encode("euc_kr")) == 2}
ASCII = span(" ", "~") + "\xa0"
# A browser sets <mi>x</mi> in these italics, so they never appear in the markup.
ITALICS = span("𝐴", "𝑧") + "ℎ" + span("𝛼", "𝜛")
BOLD_LETTERS = span("𝐀", "𝐳") + "𝜽𝝁𝚺𝚲𝟎𝟏"
ACCENTS = "′″ˆ¯˜˙⏞⏟\u0302\u0305\u0332\u20d7"
SYMBOLS = "ΔΘΛΣΦΩℝ𝔼𝒩ℒℓ−×÷·⋅±≈≠≤≥≪≫∝∼∞∑∏∫√∂∇∈∩∪⊂⊤⊥⊙←→⇒⟹⟺‖∣⌊⌋⌈⌉⟨⟩…⋯⋮⋱∘°"
MATHS = ASCII + ITALICS + BOLD_LETTERS + ACCENTS + SYMBOLS


def read(*patterns: str) -> str:
    paths = [path for pattern in patterns for path in ROOT.glob(pattern)]
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def symbols_in(book: str) -> str:
    converter, symbols = LatexToMathML(), []
    for display, inline in FORMULA.findall(TIE.sub("", book)):
        with suppress(LatexError):  # a $ in code; the build reports real mistakes
            symbols.append(converter.convert_with_local_state(display or inline, displaystyle=True))
    return "".join(symbols)


def reshape(font: TTFont, name: str, wider: float, taller: float = 1, up: int = 0) -> None:
    glyph = font["glyf"][name]
    outline, ends, flags = glyph.getCoordinates(font["glyf"])
    glyph.coordinates, glyph.endPtsOfContours, glyph.flags = outline, ends, flags
    glyph.numberOfContours = len(ends)
    outline.scale((wider, taller))
    outline.translate((0, up))
    outline.toInt()
    glyph.program = font["glyf"]["x"].program
    font["hmtx"][name] = [round(wider * length) for length in font["hmtx"][name]]


def lower_primes(font: TTFont) -> None:
    """MathML raises and shrinks a prime, and STIX draws it raised and small already."""
    for prime in "′″":
        reshape(font, font.getBestCmap()[ord(prime)], 1.4, 1.5, -520)


def narrow_radicals(font: TTFont) -> None:
    """Chromium leaves room for the widest radical after every root, however small."""
    radical, variants = font.getBestCmap()[ord("√")], font["MATH"].table.MathVariants
    sizes = variants.VertGlyphConstruction[variants.VertGlyphCoverage.glyphs.index(radical)]
    names = {record.VariantGlyph for record in sizes.MathGlyphVariantRecord}
    for name in names | {part.glyph for part in sizes.GlyphAssembly.PartRecords}:
        reshape(font, name, font["hmtx"][radical][0] / font["hmtx"][name][0])


def level_scripts(font: TTFont) -> None:
    """MathML hangs scripts from a letter's ink, which puts y's subscript below x's."""
    constants = font["MATH"].table.MathConstants
    constants.SubscriptBaselineDropMin.Value = 0
    constants.SuperscriptBaselineDropMax.Value = 380


def map_wide_tilde(font: TTFont) -> None:
    """Chromium stretches only the ASCII tilde, and STIX has widths only for the combining one."""
    for table in font["cmap"].tables:
        if 0x303 in table.cmap:
            table.cmap[ord("~")] = table.cmap[0x303]


def cut(font: TTFont, characters: str, family: str, file: str, descriptors: str = "") -> str:
    """Save a subset under a new name, as the OFL asks, and return its @font-face rule."""
    options = subset.Options(hinting=False, layout_features=["kern", "tnum"])
    options.name_IDs = [0, 1, 2, 4, 6, 13, 14]
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=characters)
    subsetter.subset(font)
    if font["head"].unitsPerEm > TEXT_UNITS_PER_EM:
        scale_upem(font, TEXT_UNITS_PER_EM)
    for record in font["name"].names:
        if record.nameID in (1, 4, 6):
            record.string = file if record.nameID == 6 else family
    font.flavor, font.recalcTimestamp = "woff2", False
    font.save(FONTS / f"{file}.woff2")
    return (
        f'@font-face {{ font-family: "{family}"; src: url({file}.woff2); '
        f"font-display: swap; {descriptors}}}\n"
    )


def collect_characters() -> dict[int, dict[str, set[str]]]:
    """Return the characters of the built pages, by font weight and then by directory."""
    paths = sorted(SITE.glob("book/**/*.html"))
    if not paths:
        raise SystemExit(f"{SITE} has no pages: run `jupyter-book build .` first")
    characters: dict[int, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    with launch_chromium() as browser, browser.new_page() as page:
        for path in paths:
            page.goto(path.as_uri())
            directory = path.parent.relative_to(SITE).as_posix()
            for weight, text in page.evaluate(GET_TEXT_BY_WEIGHT).items():
                characters[int(weight)][directory].update(text)
    return characters


def plan_text_subsets(
    characters_by_directory: dict[str, set[str]], extra_characters: set[str]
) -> Iterator[tuple[set[str], str, str, str]]:
    """Yield the characters, family, file stem and descriptors of each subset of one weight."""
    directory_counts = Counter(c for found in characters_by_directory.values() for c in found)
    shared_characters = set(ASCII) | {
        character
        for character, count in directory_counts.items()
        # A combining mark must be in the same file as its base letter.
        if count >= SHARED_FRACTION * len(characters_by_directory) or combining(character)
    }
    yield shared_characters, "Book Sans", "sans", ""
    for directory, characters in characters_by_directory.items():
        if remainder := characters - shared_characters:
            # theme/page.html derives the same family name from the page's directory.
            yield remainder, f"Book Sans {quote(directory)}", directory.replace("/", "-"), ""
    # Where ranges overlap, a browser tries the last rule first.
    for stem, syllables, initial_count in (
        ("rare", set(SYLLABLES) - COMMON_SYLLABLES, 3),
        ("common", COMMON_SYLLABLES, 1),
    ):
        for block in batched(SYLLABLES, initial_count * SYLLABLES_PER_INITIAL, strict=False):
            first, last = ord(block[0]), ord(block[-1])
            descriptors = f"unicode-range: U+{first:X}-{last:X}; "
            yield syllables & set(block), "Book Fallback", f"{stem}-{first:x}", descriptors
    remainder = extra_characters - shared_characters
    code_points = ",".join(f"U+{ord(character):X}" for character in sorted(remainder))
    yield remainder, "Book Fallback", "extra", f"unicode-range: {code_points}; "


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    # All with TrueType outlines: Chromium would put others into the PDF as Type 3 drawings.
    parser.add_argument("regular", type=Path, help="Pretendard Regular")
    parser.add_argument("bold", type=Path, help="Pretendard Bold")
    parser.add_argument("maths", type=Path, help="STIX Two Math")
    fonts = parser.parse_args()

    names = read("data/*.csv", "_toc.yml", "_config.yml")  # countries head a table's rows
    book = read("book/**/*.md") + names
    code = read(*(f"src/**/*.{suffix}" for suffix in ("py", "js", "css", "html", "po")))
    characters = collect_characters()
    script_text = "".join(p.read_text("utf-8") for p in SITE.glob("_static/bundles/*.js"))
    symbols = set(book + code).union(*characters[400].values()) - set(SYLLABLES)
    maths = TTFont(fonts.maths)
    lower_primes(maths)
    narrow_radicals(maths)
    level_scripts(maths)
    map_wide_tilde(maths)
    for path in FONTS.glob("*.woff2"):
        path.unlink()
    rules = [cut(maths, MATHS + symbols_in(book), "Book Math", "math")]
    for weight, path, messages in (
        (400, fonts.regular, set(script_text) & set(SYLLABLES)),
        (700, fonts.bold, set(BOLD_MESSAGES).union(*TITLE.findall(book))),
    ):
        # A unicode-range with a character that its file lacks would cause a useless download.
        extra = (symbols | messages) & set(map(chr, TTFont(path).getBestCmap()))
        for text, family, stem, descriptors in plan_text_subsets(characters[weight], extra):
            descriptors += f"font-weight: {weight}; "
            rules.append(cut(TTFont(path), "".join(text), family, f"{stem}-{weight}", descriptors))
    header = "/* Written by scripts/subset_fonts.py. */\n"
    (FONTS / "fonts.css").write_text(header + "".join(rules), encoding="utf-8")


if __name__ == "__main__":
    main()
