"""Settings for ``sphinx-build -W docs docs/_build``."""

import importlib
import pkgutil

from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

import corefkit
from corefkit.features import Feature, Features
from corefkit.mentions import Mention

project = "corefkit"
release = corefkit.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon", "sphinx_click"]
exclude_patterns = ["_build"]
myst_heading_anchors = 3
smartquotes = False  # it would turn --options into dashes

html_theme = "furo"
html_title = f"corefkit {release}"
html_show_copyright = False

add_module_names = False
autodoc_default_options = {"members": True, "undoc-members": True}
autodoc_member_order = "bysource"
autodoc_typehints = "description"
autodoc_typehints_description_target = "documented"
toc_object_entries = False

_NOT_CONSTRUCTED_BY_USERS = {"Analysis", "Choices", "Cluster", "Mention", "PairFeature", "Report", "TextMention"}


class _BuiltInFeatures(SphinxDirective):
    """Lists the features and sets of features, which autodoc passes over because they are instances."""

    def run(self):
        entries = []
        for name in corefkit.features.__all__:
            value = getattr(corefkit.features, name)
            if isinstance(value, Features):
                entries.append((name, ", ".join(f"``{feature.name}``" for feature in value)))
            elif isinstance(value, Feature) and vars(value).get("__doc__"):
                entries.append((name, value.__doc__))
        return self.parse_text_to_nodes("".join(f".. py:data:: {name}\n\n   {text}\n\n" for name, text in entries))


def _describe(app, what, name, value, options, lines):
    """``Mention``'s fields are described on ``Mentions``, and a named tuple's own note says nothing."""
    owner, _, attribute = name.rpartition(".")
    if owner.endswith(".Mention") and not isinstance(vars(Mention).get(attribute), property):
        lines[:] = [f"See :attr:`Mentions.{attribute}`.", ""]
    elif lines and lines[0].startswith("Alias for field number"):
        lines.clear()


def _shorten(app, what, name, value, options, signature, returns):
    """Leave out the constructors of the classes that only corefkit makes."""
    return ("", None) if what == "class" and name.rpartition(".")[2] in _NOT_CONSTRUCTED_BY_USERS else None


def _require_every_public_name(app, env):
    documented = env.get_domain("py").objects
    for module in pkgutil.iter_modules(corefkit.__path__, "corefkit."):
        if not module.name.startswith("corefkit._"):
            for name in importlib.import_module(module.name).__all__:
                if f"{module.name}.{name}" not in documented:
                    logging.getLogger(__name__).warning("%s.%s is missing from api.md", module.name, name)


def setup(app):
    app.add_directive("built-in-features", _BuiltInFeatures)
    app.connect("autodoc-process-signature", _shorten)
    app.connect("autodoc-process-docstring", _describe)
    app.connect("env-check-consistency", _require_every_public_name)
