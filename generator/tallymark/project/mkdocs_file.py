"""Reads Tallymark's settings from `mkdocs.yml`, without running anything that the file names."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tallymark.core.errors import InputError
from tallymark.core.structured import parse_yaml
from tallymark.core.text import read_text
from tallymark.project.settings.limits import Limits

# In the order in which ProperDocs, a fork of MkDocs, tries them.
CONFIG_NAMES = ("properdocs.yml", "properdocs.yaml", "mkdocs.yml", "mkdocs.yaml")
_STANDARD = "tag:yaml.org,2002:"


@dataclass(frozen=True)
class SiteConfig:
    """What Tallymark needs of an `mkdocs.yml` that lists the plugin."""

    file: Path
    docs_dir: Path
    site_dir: Path
    site_url: str | None
    use_directory_urls: bool
    options: Mapping[str, Any]


def read_site_config(file: Path) -> SiteConfig | None:
    """None where the site does not use Tallymark."""
    config, _ = read_config(file)
    plugins = dict(by_name(config.get("plugins")))
    if "tallymark" not in plugins:
        return None
    return SiteConfig(
        file=file,
        docs_dir=(file.parent / str(config.get("docs_dir") or "docs")).resolve(),
        site_dir=(file.parent / str(config.get("site_dir") or "site")).resolve(),
        site_url=str(config.get("site_url") or "") or None,
        use_directory_urls=config.get("use_directory_urls") is not False,
        options=plugins["tallymark"] or {},
    )


def read_config(file: Path) -> tuple[dict[str, Any], set[str]]:
    """The configuration with what it inherits, and the YAML tags that were met in it."""
    tags: set[str] = set()
    return _read(file, (), tags), tags


def by_name(listed: Any) -> Iterator[tuple[str, Any]]:
    """Each plugin or extension with its options, from a list or from a mapping."""
    for item in listed if isinstance(listed, list) else [listed or {}]:
        named = item if isinstance(item, dict) else {str(item): None}
        yield from ((str(name), options) for name, options in named.items())


def _read(file: Path, children: tuple[Path, ...], tags: set[str]) -> dict[str, Any]:
    limits = Limits()
    text = read_text(file, file.name, limits.document_bytes)
    # Faults in a site that has nothing to do with us must not stop a report.
    if not children and "tallymark" not in text and "INHERIT" not in text:
        return {}
    config = parse_yaml(text, file.name, limits.depth, loader=_inert_loader(tags)) or {}
    if not isinstance(config, dict):
        raise InputError("the top level is no mapping of settings", path=file.name)
    if not (parent := config.pop("INHERIT", None)):
        return config
    if file.resolve() in children:
        raise InputError("it inherits from itself", path=file.name)
    inherited = _read(file.parent / str(parent), (*children, file.resolve()), tags)
    return dict(_merged(inherited, config))


def _merged(parent: Any, child: Any) -> Any:
    if not (isinstance(parent, dict) and isinstance(child, dict)):
        return child
    return parent | {key: _merged(parent.get(key), value) for key, value in child.items()}


def _inert_loader(tags: set[str]) -> Any:
    """A loader that reads `!ENV` as MkDocs does, and every other tag as nothing."""
    import yaml

    class Loader(yaml.SafeLoader):
        pass

    def from_environment(loader: Loader, node: Any) -> Any:
        tags.add("!ENV")
        listed = isinstance(node, yaml.SequenceNode)
        names = loader.construct_sequence(node) if listed else [loader.construct_scalar(node)]
        default = names.pop() if len(names) > 1 else None
        value = next((os.environ[name] for name in map(str, names) if name in os.environ), None)
        if value is None:
            return default
        tag = loader.resolve(yaml.ScalarNode, value, (True, False))  # type: ignore[no-untyped-call]
        return loader.construct_object(yaml.ScalarNode(tag, value))

    Loader.add_constructor("!ENV", from_environment)
    Loader.add_multi_constructor("", lambda _, tag, __: tags.add(tag.replace(_STANDARD, "!!")))
    return Loader
