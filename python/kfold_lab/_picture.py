"""Shrinks a live figure's static picture, which a notebook holds twice: for web pages and for PDF."""

from itertools import groupby
from xml.etree import ElementTree

NAMESPACE = "http://www.w3.org/2000/svg"
INHERITED = ("fill", "stroke", "font", "text-anchor")


def compact(svg: str) -> str:
    """The same picture at about half the size. Neighbours in one style share a group that holds the style."""
    root = ElementTree.fromstring(svg.replace(f' xmlns="{NAMESPACE}"', "", 1))
    smaller = ElementTree.Element("svg", root.attrib, xmlns=NAMESPACE)
    for element in root:
        element.text, element.tail = (element.text or "").strip(), None
        # A group's opacity would apply to its shapes together, and their overlaps would no longer be darker.
        if (opacity := element.attrib.pop("opacity", "1")) != "1":
            element.set("stroke-opacity" if element.get("fill") == "none" else "fill-opacity", opacity)
        if family := element.attrib.pop("font-family", None):
            smaller.set("font-family", family)
    for style, alike in groupby(
        root, lambda it: {key: it.attrib.pop(key) for key in it.keys() if key.startswith(INHERITED)}
    ):
        if len(elements := list(alike)) == 1:
            elements[0].attrib.update(style)
            smaller.append(elements[0])
        else:
            ElementTree.SubElement(smaller, "g", style).extend(elements)
    return ElementTree.tostring(smaller, encoding="unicode").replace(" />", "/>")
