import pytest
from fontTools.ttLib import TTFont

from support.book_project import REPOSITORY

FONT_DIRECTORY = REPOSITORY / "src/bookbuild/html/theme/static/fonts"


@pytest.mark.parametrize("weight", [400, 700])
def test_every_syllable_has_a_glyph(weight):
    patterns = [f"{stem}-*-{weight}.woff2" for stem in ("common", "rare")]
    fonts = [TTFont(path) for pattern in patterns for path in FONT_DIRECTORY.glob(pattern)]
    assert {font["OS/2"].usWeightClass for font in fonts} == {weight}
    covered = {code for font in fonts for code in font.getBestCmap()}
    assert covered == set(range(ord("가"), ord("힣") + 1))
