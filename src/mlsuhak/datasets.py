"""책과 함께 오는 데이터를 읽는다."""

import csv
import io
import math
import os
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

import pandas as pd

# data/ is inside the package in a wheel, and beside src/ in the repository.
_PACKAGE = Path(__file__).resolve().parent
_DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1] / "data"

_COLUMNS = ("country", "country_ko", "gdp_per_capita", "life_satisfaction")
_GDP_RANGE = (23_500, 62_500)
_MAX_BYTES = 1_000_000
# For each decimal separator: digits, optionally in groups of three, a fraction and an exponent.
_NUMBER_PATTERNS = {
    decimal: re.compile(
        rf"[+-]?(\d*|[1-9]\d{{0,2}}([{group} '’]\d{{3}})+)([{decimal}]\d*)?([eE][+-]?\d+)?"
    )
    for decimal, group in (".,", ",.")
}

_Row = tuple[int, list[str]]


def load_countries(
    path: str | os.PathLike[str] | None = None, *, everything: bool = False
) -> pd.DataFrame:
    """1인당 GDP가 23,500달러 이상 62,500달러 이하인 나라들을 GDP 순서로 읽는다.

    행 이름은 한국어 나라 이름이고, 열은 country(영어 이름), gdp(달러),
    satisfaction(삶의 만족도, 0~10)이다. everything=True이면 범위 밖의 나라도 읽는다.
    path에는 1 MB 이하의 UTF-8 CSV 파일을 줄 수 있다. 그 파일에는 열 country, country_ko,
    gdp_per_capita, life_satisfaction이 있어야 한다.

    >>> countries = load_countries()
    >>> list(countries.columns)
    ['country', 'gdp', 'satisfaction']
    >>> countries.loc["대한민국", "country"]
    'South Korea'
    """
    file = _DATA / "life_satisfaction.csv" if path is None else Path(path)
    try:
        table = _parse_table(_read_rows(file))
    except (ValueError, csv.Error) as error:
        raise ValueError(f"{file}: {error}") from None
    if not everything:
        table = table[table["gdp"].between(*_GDP_RANGE)]
    if table.empty:
        raise ValueError(f"{file}: 읽을 나라가 없습니다. GDP가 달러 단위인지 확인하세요.")
    return table.sort_values(["gdp", "country"])


def _read_rows(file: Path) -> list[_Row]:
    """Return the header and the non-empty rows below it, each with its line number."""
    if not file.is_file():
        raise FileNotFoundError(f"{file}: 파일이 없습니다.")
    if file.stat().st_size > _MAX_BYTES:
        raise ValueError("파일이 1 MB보다 큽니다.")
    try:
        text = file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(
            "UTF-8이 아닌 인코딩(CP949 등)입니다. 'CSV UTF-8' 형식으로 다시 저장하세요."
        ) from None
    text = unicodedata.normalize("NFKC", text)  # Decomposed Hangul and full-width characters.
    declared = re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE)
    candidates = []
    for separator in declared[1] if declared else ",;\t":
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
        candidates.append([(line, cells) for line, cells in rows if any(cells)])
    # The header is the row with the most column names. Rows above it are titles.
    headers = ((rows, index) for rows in candidates for index in range(len(rows)))
    rows, index = max(
        headers, key=lambda header: _count_column_names(header[0][header[1]]), default=([], 0)
    )
    return rows[index:]


def _count_column_names(row: _Row) -> int:
    return len({cell.lower() for cell in row[1]}.intersection(_COLUMNS))


def _parse_table(rows: list[_Row]) -> pd.DataFrame:
    header = [name.lower() for name in rows[0][1]] if rows else []
    if invalid := [name for name in _COLUMNS if header.count(name) != 1]:
        raise ValueError(
            f"첫 행에 열 이름 {', '.join(invalid)}이(가) 한 번씩 있어야 합니다. "
            f"읽은 첫 행: {header}"
        )
    names: dict[str, str] = {}
    gdp_cells, satisfaction_cells = {}, {}
    for line, cells in rows[1:]:
        if len(cells) != len(header):
            raise ValueError(f"{line}행: 칸이 {len(header)}개여야 하는데 {len(cells)}개입니다.")
        country, korean, gdp, satisfaction = (cells[header.index(name)] for name in _COLUMNS)
        if not country or not re.search("[가-힣]", korean):
            raise ValueError(f"{line}행: 나라 이름이 비었거나 깨졌습니다({country!r}, {korean!r}).")
        if korean in names:
            raise ValueError(f"{line}행: {korean}이(가) 두 번 나옵니다.")
        names[korean] = country
        gdp_cells[f"{line}행 gdp_per_capita"] = gdp
        satisfaction_cells[f"{line}행 life_satisfaction"] = satisfaction
    columns = {
        "country": list(names.values()),
        # The lower limit rules out reading 26.456 or 26,456 as 26 dollars.
        "gdp": _parse_column(gdp_cells, 100, 10_000_000),
        "satisfaction": _parse_column(satisfaction_cells, 0, 10),
    }
    return pd.DataFrame(columns, pd.Index(list(names), name="나라"))


def _parse_column(cells: dict[str, str], low: float, high: float) -> list[float]:
    """Parse `cells`, keyed by location, with the one decimal separator that fits them all."""
    readings = [
        {location: _parse_number(text, decimal) for location, text in cells.items()}
        for decimal in _NUMBER_PATTERNS
    ]

    def find_invalid_cells(reading: dict[str, float]) -> list[str]:
        return [location for location, value in reading.items() if not low <= value <= high]

    best, other = sorted(readings, key=lambda reading: len(find_invalid_cells(reading)))
    for location in find_invalid_cells(best):
        text = cells[location]
        if math.isnan(best[location]):
            raise ValueError(
                f"{location}: {text!r}은(는) 숫자가 아닙니다. "
                "단위 없이, 열 전체에 같은 소수점으로 1234.5처럼 쓰세요."
            )
        raise ValueError(f"{location}: {text}은(는) {low:,} 이상 {high:,} 이하가 아닙니다.")
    if best != other and not find_invalid_cells(other):
        location = next(key for key in cells if best[key] != other[key])
        raise ValueError(
            f"{location}: {cells[location]!r}이(가) {best[location]:g}인지 {other[location]:g}인지 "
            "알 수 없습니다. 천 단위 구분 없이 1234.5처럼 쓰세요."
        )
    return list(best.values())


def _parse_number(text: str, decimal: str) -> float:
    """Return the value of `text` with `decimal` as its decimal separator, or NaN."""
    if _NUMBER_PATTERNS[decimal].fullmatch(text):
        with suppress(ValueError):
            return float(re.sub(rf"[^\deE+{decimal}-]", "", text).replace(decimal, "."))
    return math.nan
