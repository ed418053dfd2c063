"""Public names in the reference, alt text for pictures, and a check of the built site."""

import re
from pathlib import Path
from xml.etree import ElementTree

from docutils import nodes
from sphinx.errors import ExtensionError

PRIVATE_PATH = re.compile(r"spiderfamily((?:\.[a-z]\w*)*)\._[\w.]+\.(?=[A-Z])")
# What the private aliases and type variables in signatures stand for.
SPELT_OUT = {
    r"\b_Value\b": "Game | Layout | Ruleset | Coach | View | Move | Event",
    r"\bStrPath\b": "str | PathLike[str]",
    r"\b_R\b": "Self",
    r"\bAnyRules\b": "Ruleset | str",
    r"(?:~?[\w.]+\.)?\b_?InPlay\b": "Game | Coach",
    r"(?<=actions: ).*_SupportsArray.*(?=\))": "ArrayLike",
}
FLAWS = {
    "a private path": r"spiderfamily(\.\w+)?\._[\w.]+\.[A-Z_]",
    "a default that users cannot write": r">NOTHING<|&lt;factory&gt;",
    "a summary that was read as a type": r"field-\w+\">Type<",
    "a picture whose alt text is a file name": r'alt="[^"]*\.(svg|png)"',
}


def public(text):
    for alias, meaning in SPELT_OUT.items():
        text = re.sub(alias, meaning, text)
    return PRIVATE_PATH.sub(r"spiderfamily\1.", text)


def public_signature(app, what, name, value, options, signature, returns):
    if getattr(value, "_is_protocol", False):
        return "", None
    return signature and public(signature), returns and public(returns)


def short_attribute_types(app, what, name, value, options, lines):
    for index, line in enumerate(lines):
        if line.startswith(":vartype"):
            line = line.replace("spiderfamily._core.layout._T", "Pile")
            lines[index] = re.sub(r"~?(spiderfamily\.)", r"~\1", public(line))


def public_tooltips(app, doctree, page):
    for link in doctree.findall(nodes.reference):
        if "reftitle" in link:
            link["reftitle"] = public(link["reftitle"])


def name_pictures(app, doctree):
    """A notebook's picture gets its own title, or else the sentence that leads to it."""
    for image in doctree.findall(nodes.image):
        if image.get("alt"):
            continue
        if image["uri"].endswith(".svg"):
            path = Path(app.env.relfn2path(image["uri"])[1])
            image["alt"] = ElementTree.parse(path).findtext("{*}title")
        else:
            section = image.parent
            while not isinstance(section, nodes.section):
                section = section.parent
            image["alt"] = f"A chart: {section[0].astext()}"


def check_site(app, error):
    if error or app.builder.name != "html":
        return
    for page in Path(app.outdir).rglob("*.html"):
        text = re.sub(r"(?s)<script.*?</script>", "", page.read_text("utf-8"))
        for flaw, pattern in FLAWS.items():
            if found := re.search(pattern, text):
                raise ExtensionError(
                    f"{page.name} has {flaw}: {text[found.start() :][:80]}"
                )


def setup(app):
    app.connect("autodoc-process-signature", public_signature)
    app.connect("autodoc-process-docstring", short_attribute_types, priority=600)
    app.connect("doctree-read", name_pictures, priority=400)
    app.connect("doctree-resolved", public_tooltips)
    app.connect("build-finished", check_site)
    return {"parallel_read_safe": True}
