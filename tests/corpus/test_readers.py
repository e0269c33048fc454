import bz2
import csv
import gzip
import io
import json
import lzma
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from neurosem_core import NeurosemError
from neurosem_core.atlas.store import ATLAS
from neurosem_core.build.workspace import open_workspace
from neurosem_core.corpus.document import Document
from neurosem_core.corpus.readers import ReadOptions, list_files, read_documents, sources

DOCUMENTS = [
    Document("The café is null, nan; and NA", "First", "1990"),
    Document("007", "None", "2000"),
    Document('She said "true" to Zoë', "NA", "1990"),
    Document("null", "nan", "007"),
]
TEXTS = [document.text for document in DOCUMENTS]


def table(documents=DOCUMENTS, header=("text", "title", "year"), **dialect):
    out = io.StringIO()
    csv.writer(out, lineterminator="\n", **dialect).writerows([header, *documents])
    return out.getvalue()


def json_lines(keys=("text", "title", "year")):
    return "".join(json.dumps(dict(zip(keys, d, strict=True)), ensure_ascii=False) + "\n" for d in DOCUMENTS)


CLEAN = {"a.csv": table(), "a.tsv": table(delimiter="\t"), "a.jsonl": json_lines(), "a.txt": "\n".join(TEXTS) + "\n"}
SAVED = {
    "clean": lambda text: text,
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n\n"),
    "no final newline": str.rstrip,
}


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_documents([tmp_path / name], ReadOptions(**options)))

    return read


@pytest.mark.parametrize("name", CLEAN)
@pytest.mark.parametrize("saved", SAVED)
def test_files_as_people_save_them(read, name, saved):
    if name == "a.txt":
        assert read(name, SAVED[saved](CLEAN[name])) == [Document(text) for text in TEXTS]
    else:
        assert read(name, SAVED[saved](CLEAN[name]), by="year") == DOCUMENTS


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", table(delimiter=";")),
        ("A.CSV", table(header=(" Text", "TITLE ", "Year"))),
        ("a.csv", "sep=;\n" + table(delimiter=";", quoting=csv.QUOTE_ALL)),
        ("a.csv", "My corpus,,\n,,\n" + table() + ",,\n"),
        ("a.csv", table().replace("1990", "1990.0")),
        ("a.csv", table().replace("Zoë", "Zoë\0\0")),
        ("a.csv", table(DOCUMENTS[:2]) + "\ufeff" + table(DOCUMENTS[2:])),
        ("a.tsv", "text\ttitle\tyear\n" + "\n".join(map("\t".join, DOCUMENTS))),
        ("a.jsonl", json_lines(("Text", "Title", "YEAR"))),
        ("a.jsonl", json_lines().replace('"1990"', "1990").replace('"2000"', "2000.0")),
        ("a.json", json.dumps([json.loads(line) for line in json_lines().splitlines()], indent=1)),
        ("a.csv.gz", gzip.compress(table().encode())),
        ("a.jsonl.bz2", bz2.compress(json_lines().encode())),
        ("a.jsonl.XZ", lzma.compress(json_lines().encode())),
    ],
    ids=lambda value: value if len(value) < 12 else "",
)
def test_dialects(read, name, content):
    assert read(name, content, by="year") == DOCUMENTS


@pytest.mark.parametrize(("name", "delimiter"), [("a.csv", ","), ("a.tsv", "\t")])
def test_long_quoted_fields(read, name, delimiter):
    documents = [Document("one,\n\ntwo\t\nthree", "a", "1"), Document('say "ah", ' * 20_000 + "end", "b", "2")]
    assert read(name, table(documents, delimiter=delimiter), by="year") == documents


def test_quotation_marks_in_an_unquoted_tsv_swallow_nothing(read):
    texts = ['"Open and never shut', "plain", 'shut and never opened"', '"Hello" she said', '"']
    content = "year\ttext\n" + "".join(f"1\t{text}\n" for text in texts)
    assert [document.text for document in read("a.tsv", content)] == texts


def test_a_single_column_keeps_its_commas(read):
    assert read("a.csv", 'text\none, two\n"three, four"\n') == [Document("one, two"), Document("three, four")]


@given(
    st.lists(st.text('aé ,;"\t\n\u2028', min_size=1).map(lambda text: f"x{text}x"), min_size=1), st.sampled_from(",;")
)
def test_whatever_the_csv_module_writes_comes_back(tmp_path_factory, texts, delimiter):
    path = tmp_path_factory.getbasetemp() / "drawn.csv"
    path.write_text(table([(text, "t", "1") for text in texts], delimiter=delimiter), "utf-8")
    assert [document.text for document in read_documents(path)] == texts


def test_json_values(read):
    content = (
        '{"text": ["a", "b"], "y": true}\n{"text": NaN, "y": 1}\n{"text": "c \\ud83d"}\n{"text": "d", "y": null}\n'
    )
    assert read("a.jsonl", content, by="y") == [Document("a b", "", "true"), Document("c ?"), Document("d")]


def test_splits(read):
    content = "one\ntwo\n \nthree\n"
    assert read("a.txt", content, split="paragraph") == [Document("one\ntwo"), Document("three")]
    assert read("a.txt", content, split="file", by="file") == [Document(content.strip(), "a", "a")]


def test_a_book_on_one_line_loses_nothing(read):
    book = " ".join(f"word{number}" for number in range(900_000))
    pieces = read("book.txt", book)
    assert len(pieces) > 1
    assert " ".join(piece.text for piece in pieces) == book


def test_folders_and_zips_agree_and_leave_clutter_out(tmp_path, caplog):
    files = {"old/b.txt": b"two\nlines", "new/7": b"one", "new/a.txt.gz": gzip.compress(b"packed")}
    clutter = [".DS_Store", "__MACOSX/old/._b.txt", "old/Thumbs.db", ".git/config", "README.md", "cover.png"]
    with zipfile.ZipFile(tmp_path / "c.zip", "w") as archive:
        for name, content in (files | dict.fromkeys(clutter, b"\xff\0")).items():
            (tmp_path / "c" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "c" / name).write_bytes(content)
            archive.writestr(name, content)
    expected = [Document("one", "7", "new"), Document("packed", "a", "new"), Document("two\nlines", "b", "old")]
    for name in ("c", "c.zip"):
        assert list(read_documents(tmp_path / name, ReadOptions(by="folder"))) == expected
    assert list_files([tmp_path / "c"]) == sorted(tmp_path / "c" / name for name in files)
    assert caplog.text.count("cover.png") == 2


def test_what_a_build_wrote_in_the_folder_is_not_read(tmp_path):
    (tmp_path / "a.txt").write_text("words")
    with ATLAS.create(tmp_path / "out", {}) as folder:
        (folder / "words.json").write_text('["words"]')
    with open_workspace(tmp_path / "out"):
        assert list_files(tmp_path) == [tmp_path / "a.txt"]


def test_a_mediawiki_dump(read):
    page = "<page><title>{}</title><ns>{}</ns><id>1</id><revision><text>{}</text></revision></page>"
    pages = [
        ("Snake", 0, "{{Infobox|x=1}}A '''snake''' is a [[Reptilia|reptile]].&lt;ref&gt;Book&lt;/ref&gt;"),
        ("Talk:Snake", 1, "Chatter"),
        ("Serpent", 0, "#REDIRECT [[Snake]]"),
    ]
    body = "".join(page.format(*values) for values in pages)
    dump = f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">{body}</mediawiki>'
    assert read("en1.xml-p1p9.bz2", bz2.compress(dump.encode())) == [Document("A snake is a reptile.", "Snake")]
    with pytest.raises(NeurosemError, match="cut off"):
        read("cut.xml", dump[:-40])


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_wrong_encoding_is_reported_with_its_line(read, end):
    content = (f"plain words{end}" * 5000 + f"café{end}more").encode("cp1252")
    with pytest.raises(NeurosemError, match=r"a\.txt, line 5001: .*--encoding"):
        read("a.txt", content)
    assert read("a.txt", content, encoding="cp1252")[5000].text == "café"


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.txt", "some words".encode("utf-16-le"), {}, "line 1: .*UTF-16"),
        ("a.txt", "a", {"encoding": "rot13"}, "no text encoding"),
        ("a.txt", "a", {"by": "year"}, "--by file"),
        ("a.csv", "id,words\n1,a\n", {}, 'line 1: no field "text" among "id", "words".*--text-field'),
        ("a.csv", table(), {"by": "decade"}, 'no field "decade"'),
        ("a.csv", "id,text\n1,fine\n2,stray, comma\n", {}, "line 3: 3 field"),
        ("a.csv", 'id,text\n1,"two\nlines"\n2,"cut off\n3,a\n', {}, "line 4: a quoted field"),
        ("a.jsonl", '{"text": "a"}\n\n{"text": "b', {}, "line 3: not JSON"),
        ("a.jsonl", '{"text": "a"}\n7\n', {}, "line 2: a bare value"),
        ("a.jsonl", '{"text": {"en": "a"}}', {}, "line 1: .*nested"),
        ("a.jsonl", "[" * 100_000, {}, "nested too deeply"),
        ("a.txt.gz", gzip.compress(b"words " * 999)[:-12], {}, r"a\.txt\.gz cannot be read"),
        ("a.txt.xz", "not packed at all", {}, "cannot be read"),
        ("a.zip", "PK", {}, "no zip file"),
        ("a.xml", "<a><b/></a>", {}, "not a MediaWiki dump"),
        ("a.xlsx", "PK", {}, "Save it as CSV"),
        ("a.tar.gz", "", {}, "Unpack it"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_refusals_name_the_cause(read, name, content, options, message):
    with pytest.raises(NeurosemError, match=message):
        read(name, content, **options)


def test_limits(read, tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "MAX_LINE_CHARS", 1000)
    monkeypatch.setattr(sources, "FREE_UNPACKED_BYTES", 100_000)
    with pytest.raises(NeurosemError, match="line 2: longer than the limit"):
        read("a.txt", "short\n" + "long " * 201)
    with pytest.raises(NeurosemError, match="unpacks to over"):
        read("a.txt.bz2", bz2.compress(b"a\n" * 500_000))
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", "a\n" * 500_000)
    with pytest.raises(NeurosemError, match=r"a\.zip unpacks to over"):
        next(read_documents(tmp_path / "a.zip"))


def test_progress_rises_to_one(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text("some words\n" * 30_000)
    seen = []
    for _ in read_documents(sorted(tmp_path.iterdir()), progress=lambda stage, fraction: seen.append(fraction)):
        pass
    assert seen == sorted(seen)
    assert seen[0] < 0.5
    assert seen[-1] == 1
