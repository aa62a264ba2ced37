"""Decides whether MkDocs can build a stranger's site without running or reaching anything."""

import re
from collections.abc import Iterator
from typing import Any

from tallymark.core.inside import is_inside
from tallymark.project.mkdocs_file import by_name, read_config
from tallymark.project.workspace import Workspace

# Templates are code: MkDocs runs Jinja with no sandbox.
_CODE = ("hooks", "extra_templates")
_THEME_CODE = ("custom_dir", "static_templates")
_THEMES = ("tallymark", "material", "mkdocs", "readthedocs")
_SEARCH_OPTIONS = {"lang", "separator"}
# Any other name is imported as a module. `snippets` and `b64` read files from anywhere.
_EXTENSIONS = re.compile(
    r"(markdown\.extensions\.)?(abbr|admonition|attr_list|codehilite|def_list|extra|fenced_code"
    r"|footnotes|md_in_html|meta|nl2br|sane_lists|smarty|tables|toc|wikilinks)"
    r"|pymdownx\.(arithmatex|betterem|caret|critic|details|emoji|highlight|inlinehilite|keys"
    r"|magiclink|mark|smartsymbols|superfences|tabbed|tasklist|tilde)"
)


def vetted(workspace: Workspace) -> tuple[dict[str, Any], list[str]]:
    """The site's configuration as plain data, and what in it stands against a build."""
    site = workspace.site
    assert site
    config, tags = read_config(site.file)
    folders = {"docs_dir": site.docs_dir, "site_dir": site.site_dir}
    objections = [
        *_code_in(config),
        *(f"the tag {tag}" for tag in sorted(tags)),
        *(
            f"a `{key}` outside it"
            for key, path in folders.items()
            if not is_inside(path, workspace.root)
        ),
    ]
    # Where the server listens, and what it watches, is the user's choice.
    kept = {key: value for key, value in config.items() if key not in ("dev_addr", "watch")}
    return kept | {key: str(path) for key, path in folders.items()}, objections


def _code_in(config: dict[str, Any]) -> Iterator[str]:
    yield from (f"`{key}`" for key in _CODE if config.get(key))
    theme = config.get("theme") or "mkdocs"
    theme = theme if isinstance(theme, dict) else {"name": theme}
    yield from (f"`{key}`" for key in _THEME_CODE if theme.get(key))
    if theme.get("name") not in _THEMES:
        yield f"the theme {theme.get('name')}"
    for name, options in by_name(config.get("plugins")):
        is_plain = not options or (isinstance(options, dict) and options.keys() <= _SEARCH_OPTIONS)
        if name != "tallymark" and not (name == "search" and is_plain):
            yield f"the plugin {name}"
    for name, options in by_name(config.get("markdown_extensions")):
        # `custom_icons` names folders to read.
        if not _EXTENSIONS.fullmatch(name) or "custom_icons" in str(options):
            yield f"the extension {name}"
