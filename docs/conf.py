"""Sphinx settings. `make docs` builds the site into build/docs."""

import re

import mjfast

project = "mjfast"
release = mjfast.__version__
html_title = f"mjfast {release}"
html_theme = "furo"
html_show_copyright = False

extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
myst_heading_anchors = 4
default_role = "literal"
autodoc_member_order = "bysource"
autodoc_default_options = {
    "members": True,
    "imported-members": True,
    "inherited-members": "int, tuple, BaseException, Mapping",
}
python_maximum_signature_line_length = 88
napoleon_use_ivar = True
napoleon_attr_annotations = False


def navigation(app, name, source):
    """The index's lists of links are the site's navigation, so it reads as plain Markdown too."""
    if name != "index":
        return
    for caption, section in re.findall(r"^## (.*)\n((?:(?!## ).*\n)*)", source[0], re.MULTILINE):
        pages = "\n".join(re.findall(r"^- \[.*?\]\((.*?)\.md\)", section, re.MULTILINE))
        source[0] += f"\n```{{toctree}}\n:hidden:\n:caption: {caption}\n\n{pages}\n```\n"


def setup(app):
    app.connect("source-read", navigation)
