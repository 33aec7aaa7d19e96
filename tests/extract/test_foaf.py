import hashlib
import json

import pytest
import rdflib

import tiekit as tk

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")
read_foaf = tk.extract.read_foaf
FOAF = "http://xmlns.com/foaf/0.1/"
PREFIX = f"@prefix : <{FOAF}> . @prefix dc: <http://purl.org/dc/elements/1.1/> .\n"
ANA = """_:a :name "Ana"; :mbox <mailto:ana@x.org>; :interest <http://x.org/jazz>; :knows _:b .
_:b :name "Bo"; :homepage <http://x.org/bo/> . <http://x.org/jazz> dc:title "Jazz" ."""
SUM = hashlib.sha1(b"mailto:ana@x.org").hexdigest().upper()
BO = f"""_:a :homepage <http://x.org/bo>; :knows _:b, [ :name "Ana" ] .
_:b :mbox_sha1sum "{SUM}" ."""


def arcs(g):
    return sorted(map(tuple, g.labels[g.edges].tolist()))


def written(folder, name, text):
    (folder / name).write_text(text)
    return folder / name


@pytest.mark.parametrize("format", ["xml", "pretty-xml", "turtle", "nt", "json-ld"])
def test_people_are_merged_across_files(tmp_path, format):
    for name, text in (("1.foaf", ANA), ("2.foaf", BO)):
        written(tmp_path, name, rdflib.Graph().parse(data=PREFIX + text).serialize(format=format))
    g = read_foaf(tmp_path)
    assert arcs(g) == [("Ana", "Bo"), ("Bo", "Ana"), ("Bo", "Ana (2)")]
    assert g.node_data["interests"][g.index("Ana")] == ("Jazz",)
    two_mode = read_foaf(tmp_path, relation="interest")
    assert (arcs(two_mode), two_mode.two_mode) == ([("Ana", "Jazz")], True)


def test_blank_identifiers_and_blank_node_names_merge_nobody(tmp_path):
    blank = hashlib.sha1(b"mailto:").hexdigest()
    for name in "ab":
        person = {"@id": "_:p", "@type": "Person", "name": name, "mbox_sha1sum": blank, "mbox": ""}
        person["homepage"] = {"@id": "http://"}
        written(
            tmp_path,
            name,
            json.dumps({"@context": {"@vocab": FOAF}, "@id": "urn:g", "@graph": [person]}),
        )
    assert read_foaf(tmp_path).labels.tolist() == ["a", "b"]


def xml_with(doctype, name):
    return f"""<?xml version="1.0"?><!DOCTYPE r:RDF {doctype}>
    <r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="{FOAF}">
    <Person><name>{name}</name></Person></r:RDF>"""


def test_plain_entities_are_read(tmp_path):
    path = written(tmp_path, "a.rdf", xml_with('[<!ENTITY n "Ana">]', "&n;"))
    assert read_foaf(path).labels.tolist() == ["Ana"]


@pytest.mark.parametrize(
    "text",
    [
        xml_with('[<!ENTITY n SYSTEM "OTHER">]', "&n;"),
        xml_with('SYSTEM "OTHER"', "x"),
        xml_with('[<!ENTITY a "aa"><!ENTITY b "&a;&a;">]', "&b;"),
        '{"@context": "OTHER", "name": "x"}',
        '{"@context": [{}, ["OTHER"]], "name": "x"}',
        '{"@context": {"@import": "OTHER"}, "name": "x"}',
        '{"@context": {"k": {"@id": "urn:k", "@context": "OTHER"}}, "k": {"name": "x"}}',
    ],
)
def test_no_other_file_is_read(tmp_path, text):
    other = written(tmp_path, "other", json.dumps({"@context": {"@vocab": FOAF}}))
    with pytest.raises(ValueError, match=r"never (read|fetched)|other entities"):
        read_foaf(written(tmp_path, "a", text.replace("OTHER", other.as_uri())))


@pytest.mark.parametrize("text", ["<?xml version='1.0'?><a>", "a b c", '{"a": ' * 5000])
def test_a_damaged_file_is_named(tmp_path, text):
    with pytest.raises(ValueError, match=r"bad.* cannot be read as"):
        read_foaf(written(tmp_path, "bad", text))


def test_a_path_is_never_a_url():
    with pytest.raises(FileNotFoundError):
        read_foaf("file:///absent.rdf")


@pytest.mark.parametrize(
    ("name", "text", "count"),
    [
        ("a.trig", PREFIX + "<x:a> :knows <x:b> . <x:g> { <x:b> :knows <x:c> }", 2),
        ("a.nq", f"<x:a> <{FOAF}knows> <x:b> .\n<x:b> <{FOAF}knows> <x:c> <x:g> .\n", 2),
        ("a.n3", PREFIX + "<x:a> :knows <x:b>; <x:denies> { <x:b> :knows <x:c> } .", 1),
    ],
)
def test_named_graphs_are_read_but_not_quotations(tmp_path, name, text, count):
    assert (
        arcs(read_foaf(written(tmp_path, name, text))) == [("x:a", "x:b"), ("x:b", "x:c")][:count]
    )


def test_the_best_name_is_the_label(tmp_path):
    text = """[] :name "Ana"; :givenName "A"; :knows [ :givenName "Bo"; :surname "Li"; :nick "b" ],
        [ :surname "Wu" ], [ :name ""; :nick "cy" ], [ :mbox <mailto:di@x.org> ], [] ."""
    g = read_foaf(written(tmp_path, "a.ttl", PREFIX + text))
    assert sorted(g.labels) == ["Ana", "Bo Li", "Wu", "cy", "mailto:di@x.org", "unnamed"]
