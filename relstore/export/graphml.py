"""Rows as a directed GraphML graph: a node for each entity, and an edge for each row."""

import re
from typing import Any, BinaryIO

from lxml import etree

from relstore.export.rows import Rows
from relstore.tabular import as_text

NAMESPACE = "http://graphml.graphdrawing.org/xmlns"
_TYPES = {"text": "string", "int2": "int", "int4": "int", "int8": "long", "float4": "double", "bool": "boolean"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write(rows: Rows, file: BinaryIO) -> None:
    columns = {name: _TYPES[kind] for name, kind in rows.types.items() if name not in ("head", "tail")}
    keys = [("node", "label", "string"), *(("edge", name, kind) for name, kind in columns.items())]
    nodes: dict[str, str] = {}
    with etree.xmlfile(file, encoding="utf-8") as xml:
        xml.write_declaration()
        with xml.element("graphml", xmlns=NAMESPACE):
            for owner, name, kind in keys:
                xml.write(etree.Element("key", {"id": name, "for": owner, "attr.name": name, "attr.type": kind}), "\n")
            with xml.element("graph", edgedefault="directed"):
                for row in rows:
                    for entity in (row["head"], row["tail"]):
                        if entity not in nodes:
                            nodes[entity] = f"n{len(nodes)}"
                            xml.write(_element("node", {"label": entity}, id=nodes[entity]), "\n")
                    data = {name: row[name] for name in columns}
                    xml.write(_element("edge", data, source=nodes[row["head"]], target=nodes[row["tail"]]), "\n")


def _element(tag: str, data: dict[str, Any], **attributes: str) -> Any:
    element = etree.Element(tag, attributes)
    for key, value in data.items():
        if value is not None:
            etree.SubElement(element, "data", key=key).text = _NOT_XML.sub("\ufffd", as_text(value))
    return element
