import re
import unicodedata
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from mlsuhak.datasets import load_countries

# A frozen copy, so that edits to data/ do not affect the library's tests.
FROZEN = Path(__file__).with_name("countries.csv")
TEXT = FROZEN.read_text(encoding="utf-8")
HEADER = TEXT.partition("\n")[0]
SEMICOLONS = TEXT.replace(",", ";")


def group_digits(text, separator, quote=""):
    return re.sub(r"(\d+)(\d{3}[.,]\d+)", rf"{quote}\1{separator}\2{quote}", text)


def test_two_notes_in_the_readme_hold():
    countries = load_countries(FROZEN)
    assert (len(countries), len(load_countries(FROZEN, everything=True))) == (31, 40)

    def line(table):
        return np.polyfit(table["gdp"] / 10_000, table["satisfaction"], 1)[::-1]

    original = countries.drop(["슬로바키아", "체코", "대한민국", "일본"])
    assert line(original) == pytest.approx([3.749049, 0.677890], abs=5e-7)
    countries.loc["일본", "gdp"] = 41380.09
    assert line(countries) == pytest.approx([3.829832, 0.653383], abs=5e-7)


def test_spreadsheet_copy_loads_the_same(tmp_path):
    header, *rows = (",".join(line.split(",")[::-1]) for line in TEXT.splitlines())
    saved = "\r\n".join(["", header, *rows[:5:-1], ",,,", "", *rows[:6], ",,,"])
    (tmp_path / "saved.csv").write_bytes(saved.encode("utf-8-sig"))
    pd.testing.assert_frame_equal(load_countries(tmp_path / "saved.csv"), load_countries(FROZEN))


VARIANTS = {
    "semicolons": SEMICOLONS,
    "tabs": TEXT.replace(",", "\t"),
    "decomposed Hangul": unicodedata.normalize("NFD", TEXT),
    "title rows": "삶의 만족도, 2020\ncountry; 출처: OECD\n\n" + TEXT,
    "title with commas above semicolons": "a, b, c, d, e\n" + SEMICOLONS,
    "sep line": "sep=;\n" + SEMICOLONS,
    "sep line with a bar": "sep=|\n" + TEXT.replace(",", "|"),
    "quoted thousands": group_digits(TEXT, ",", '"'),
    "spaced thousands": group_digits(TEXT, "\N{NO-BREAK SPACE}"),
    "decimal commas": SEMICOLONS.replace(".", ","),
    "quoted decimal commas": re.sub(r"(\d+)\.(\d+)", r'"\1,\2"', TEXT),
    "decimal commas and thousands": group_digits(SEMICOLONS.replace(".", ","), "."),
}


@pytest.mark.parametrize("text", VARIANTS.values(), ids=VARIANTS)
def test_file_variant_loads_the_same_table(tmp_path, text):
    (tmp_path / "saved.csv").write_text(text, encoding="utf-8")
    pd.testing.assert_frame_equal(load_countries(tmp_path / "saved.csv"), load_countries(FROZEN))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TEXT.encode("cp949"), "CP949"),
        (TEXT.encode("utf-16"), "UTF-8"),
        (TEXT.encode("ascii", "replace"), "깨졌습니다"),
        (TEXT.replace(",", "|").encode(), "첫 행에 열 이름"),
        (TEXT.replace("42251.45", '"42251,45"').encode(), "24행 gdp_per_capita"),
        (TEXT.replace("42251.45", '"4,2251.45"').encode(), "24행 gdp_per_capita"),
        (f'{HEADER}\nA,가,"123,456",7'.encode(), "2행 gdp_per_capita.*알 수 없습니다"),
        (("제목\n" + TEXT.replace("42251.45", "x")).encode(), "25행 gdp_per_capita"),
        (HEADER.encode(), "읽을 나라가 없습니다"),
        (TEXT.replace("42251.45", "42,251.45").encode(), "24행: 칸이 4개"),
        (TEXT.replace("42251.45", "42.251").encode(), "24행 gdp_per_capita"),
        (TEXT.replace("42251.45", "nan").encode(), "24행 gdp_per_capita"),
        (TEXT.replace("42251.45,5.9", "42251.45,").encode(), "24행 life_satisfaction"),
        (TEXT.replace("일본", "대한민국").encode(), "두 번"),
        (b"", "첫 행"),
        (b" " * 1_000_001, "1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_invalid_file_error_names_path_and_cause(tmp_path, content, cause):
    (tmp_path / "saved.csv").write_bytes(content)
    with pytest.raises(ValueError, match=rf"saved\.csv: .*{cause}"):
        load_countries(tmp_path / "saved.csv")


@pytest.mark.parametrize("gdp", ["42,251", "42.251", "4.2251E+04"])
def test_valid_range_resolves_a_single_separator(tmp_path, gdp):
    (tmp_path / "saved.csv").write_text(f'{HEADER}\nA,가,"{gdp}",7', encoding="utf-8")
    assert load_countries(tmp_path / "saved.csv")["gdp"].tolist() == [42251]
