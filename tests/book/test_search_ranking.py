"""The search engine on the real book's index, in Node.js."""

import csv
import json
import random
import re
import subprocess
import unicodedata
from pathlib import Path

import pytest

SUPPORT = Path(__file__).parents[1] / "support"
with (SUPPORT / "search-queries.tsv").open(encoding="utf-8") as table:
    EXPECTED_TITLES = dict(list(csv.reader(table, delimiter="\t"))[1:])

# By Unicode name, which the engine does not use.
KEY_TABLE = """KIYEOK:r SSANGKIYEOK:R NIEUN:s TIKEUT:e SSANGTIKEUT:E RIEUL:f MIEUM:a PIEUP:q
SSANGPIEUP:Q SIOS:t SSANGSIOS:T IEUNG:d CIEUC:w SSANGCIEUC:W CHIEUCH:c KHIEUKH:z THIEUTH:x
PHIEUPH:v HIEUH:g A:k AE:o YA:i YAE:O EO:j E:p YEO:u YE:P O:h WA:hk WAE:ho OE:hl YO:y U:n
WEO:nj WE:np WI:nl YU:b EU:m YI:ml I:l"""
KEYS = dict(pair.split(":") for pair in KEY_TABLE.split())
QUESTION_TEMPLATES = (
    *("{} 쉽게 알려줘", "{} 뭔지 잘 모르겠어요", "{} 예시 좀 보여 주세요", "{} 왜 필요한가요?"),
    *("도대체 {} 어디에 써요", "{}에 대해 설명해 줄래", "{} 계산 어떻게 해요"),
)


@pytest.fixture(scope="module")
def index(book_html):
    return json.loads((book_html / "_search/index.json").read_bytes())


@pytest.fixture(scope="module")
def search_all(book_html):
    def run_queries(queries):
        command = ["node", SUPPORT / "run_search.js", book_html / "_search/index.json"]
        output = subprocess.check_output(command, input=json.dumps(list(queries)).encode())
        return dict(zip(queries, json.loads(output), strict=True))

    return run_queries


def get_docnames(response):
    return [result["docname"] for result in response["results"]]


def get_jamo_name(jamo):
    return unicodedata.name(jamo).split()[-1]


def type_on_english_layout(name, generator):
    return re.sub(
        "[\u1100-\u11ff]",
        lambda jamo: "".join(KEYS[part] for part in get_jamo_name(jamo[0]).split("-")),
        unicodedata.normalize("NFD", name),
    )


def type_initial_consonants(name, generator):
    initials = re.findall("[\u1100-\u1112]", unicodedata.normalize("NFD", name))
    return "".join(unicodedata.lookup(f"HANGUL LETTER {get_jamo_name(j)}") for j in initials)


def replace_one_jamo(name, generator):
    jamo = list(unicodedata.normalize("NFD", name))
    position = generator.choice([i for i, j in enumerate(jamo) if "\u1100" <= j <= "\u1175"])
    alphabet = range(0x1100, 0x1113) if jamo[position] <= "\u1112" else range(0x1161, 0x1176)
    jamo[position] = generator.choice([chr(c) for c in alphabet if chr(c) != jamo[position]])
    return unicodedata.normalize("NFC", "".join(jamo))


def mistype_one_letter(name, generator):
    position = generator.randrange(len(name) - 1)
    first, second = name[position : position + 2]
    edit = generator.choice([second, second + first, generator.choice("aeiou") + second])
    return name[:position] + edit + name[position + 2 :]


def ask_question(name, generator):
    return generator.choice(QUESTION_TEMPLATES).format(name)


def test_teaching_page_is_among_the_first_three(search_all):
    expected = EXPECTED_TITLES | {
        unicodedata.normalize("NFD", query): title for query, title in EXPECTED_TITLES.items()
    }
    titles = {
        query: [result["title"] for result in response["results"]]
        for query, response in search_all(expected).items()
    }
    assert {q: found for q, found in titles.items() if expected[q] not in "\n".join(found)} == {}


def test_every_name_of_every_term_finds_its_teaching_section_uncorrected(index, search_all):
    names = [
        (name, term)
        for term in index["terms"]
        for name in (term["name"], *term["variants"], *term["english"])
    ]
    responses = search_all({name for name, _ in names})
    misses = []
    for name, term in names:
        is_homonym = any(other is not term and each == name for each, other in names)
        docnames = get_docnames(responses[name])[: 3 if is_homonym else 1]
        if term["locations"][0][0] not in docnames or responses[name]["corrections"]:
            misses.append(name)
    assert misses == []


# A generated query can be ambiguous (a typo can be another word), hence the minimum shares.
@pytest.mark.parametrize(
    ("create_query", "language", "minimum_share"),
    [
        (replace_one_jamo, "korean", 0.9),
        (mistype_one_letter, "english", 0.9),
        (type_on_english_layout, "korean", 0.97),
        (type_initial_consonants, "korean", 0.9),
        (ask_question, "korean", 0.97),
    ],
)
def test_generated_queries_find_the_teaching_page(
    index, search_all, create_query, language, minimum_share
):
    cases = []
    for term in index["terms"]:
        name = term["name"] if language == "korean" else term["english"][0]
        if len(name) > 1 and (language == "english" or not name.isascii()):
            docnames = {docname for docname, _ in term["locations"]}
            cases.append((create_query(name, random.Random(name)), docnames))
    responses = search_all({query for query, _ in cases})
    misses = [q for q, docnames in cases if docnames.isdisjoint(get_docnames(responses[q]))]
    print(f"{create_query.__name__}: {len(misses)} of {len(cases)} missed: {misses}")
    assert 1 - len(misses) / len(cases) >= minimum_share


def test_every_number_printed_in_a_page_finds_its_element_first(book_html, search_all):
    patterns = {
        "{}": r'class="caption-number">([^<]+?) ?</span>',
        "{}절": r'<h\d><span class="section-number">(\d+\.[\d.]+) ',
        "식 {}": r'class="equation-number"[^>]*>([^<]+)</a>',
    }
    expected = {}
    for template, pattern in patterns.items():
        found = {
            template.format(number): path
            for path in book_html.glob("book/[0-9]*/*.html")
            for number in re.findall(pattern, path.read_text(encoding="utf-8"))
        }
        assert found, template
        expected |= found
    for query, response in search_all(expected).items():
        assert [book_html / f"{d}.html" for d in get_docnames(response)] == [expected[query]], query
        assert response["results"][0]["hits"][0]["title"] == query


def test_every_operator_in_the_symbol_table_finds_a_section_that_teaches_it(index, search_all):
    docnames = {}
    for symbol in (symbol for page in index["pages"] for symbol in page["symbols"]):
        for letter in "".join(symbol["formulas"]):
            if unicodedata.category(letter) == "Sm" and "\u2190" <= letter <= "\u22ff":
                docnames.setdefault(letter, set()).add(symbol["location"][0])
    assert {"∂", "∫"} <= docnames.keys()
    for letter, response in search_all(docnames).items():
        assert get_docnames(response)[0] in docnames[letter], letter


def test_every_indexed_anchor_exists(book_html, index):
    anchors = {page["docname"]: set() for page in index["pages"]}
    for page in index["pages"]:
        for item in page["passages"] + page["targets"]:
            anchors[page["docname"]] |= {item["anchor"], *item.get("folds", {}).values()}
        for docname, anchor in (symbol["location"] for symbol in page["symbols"]):
            anchors[docname].add(anchor)
    for docname, expected in anchors.items():
        html = (book_html / f"{docname}.html").read_text(encoding="utf-8")
        assert expected - {"", *re.findall(r' id="([^"]+)"', html)} == set(), docname


def test_plotting_code_and_markup_are_not_searched(search_all):
    responses = search_all(["handletextpad", "mathbf", "boldsymbol"])
    assert [response["results"] for response in responses.values()] == [[], [], []]
