"""Formats that are not ours, so that a refusal can say what the file is."""

import re

from common.errors import Refusal

ADVICE = "Use BibTeX, RIS, Web of Science text, CSL-JSON, CSV, xlsx or a list of ids or titles."

_TEXT_START = rb"(?:\xef\xbb\xbf)?\s*"
_OTHER_FORMATS = {
    "a PDF": rb"\s*%PDF-",
    "a Word document": rb"PK\x03\x04.*word/document",
    "a PowerPoint presentation": rb"PK\x03\x04.*ppt/presentation",
    "a binary Excel workbook (xlsb)": rb"PK\x03\x04.*xl/workbook\.bin",
    "an OpenDocument or EPUB file": rb"PK\x03\x04.*mimetype",
    "an Apple Numbers or Pages document": rb"PK\x03\x04.*Index/Document\.iwa",
    "an archive inside an archive": rb"PK\x03\x04|\x1f\x8b",
    "an old Excel or Word file (xls, doc), or one with a password": rb"\xd0\xcf\x11\xe0",
    "an RTF document": rb"\{\\rtf",
    "an image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|RIFF....WEBP|....ftyphei",
    "an SQLite database, such as Zotero's or EndNote's own": rb"SQLite format 3\x00",
    "a Parquet file": rb"PAR1[\x00-\x1f]",
    "a tar archive": rb".{257}ustar[\x00 ]",
    "a 7z, RAR, xz, bz2 or zst archive": rb"7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY|\x28\xb5\x2f\xfd",
    "EndNote XML": _TEXT_START + rb"<.{0,300}<records>",
    "Zotero RDF": _TEXT_START + rb"(?:<\?xml[^>]*>\s*)?<rdf:RDF",
    "a web page (HTML)": _TEXT_START
    + rb"(?i:(?:<[?!][^>]*>\s*)*<(?:html|body|table|!doctype html))",
    "an XML document": _TEXT_START + rb"<(?:\?xml|[\w:]+ xmlns|\w+>\s*<)",
    "EndNote's tagged format (enw)": _TEXT_START + rb"%0 [A-Z]",
    "PubMed's own format (nbib)": _TEXT_START + rb"PMID- ",
    "a LaTeX document": _TEXT_START
    + rb"(?:%[^\n]*\n\s*)*\\(?:documentclass|begin\{thebibliography)",
}


def refuse_other_formats(head: bytes, advice: str = ADVICE) -> None:
    for description, signature in _OTHER_FORMATS.items():
        if re.match(signature, head, re.DOTALL):
            raise Refusal(f"The file is {description}. {advice}")
