"""Reads Tallymark's settings from `mkdocs.yml`, without running anything that the file names."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tallymark.errors import InputError
from tallymark.settings.limits import Limits
from tallymark.sources.structured import parse_yaml
from tallymark.sources.text import read_text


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
    config = _read(file, ())
    plugins = config.get("plugins") or []
    for plugin in plugins if isinstance(plugins, list) else [plugins]:
        named = plugin if isinstance(plugin, dict) else {str(plugin): None}
        if "tallymark" in named:
            return SiteConfig(
                file=file,
                docs_dir=(file.parent / str(config.get("docs_dir") or "docs")).resolve(),
                site_dir=(file.parent / str(config.get("site_dir") or "site")).resolve(),
                site_url=str(config.get("site_url") or "") or None,
                use_directory_urls=config.get("use_directory_urls") is not False,
                options=named["tallymark"] or {},
            )
    return None


def _read(file: Path, children: tuple[Path, ...]) -> dict[str, Any]:
    limits = Limits()
    text = read_text(file, file.name, limits.document_bytes)
    # Faults in a site that has nothing to do with us must not stop a report.
    if not children and "tallymark" not in text and "INHERIT" not in text:
        return {}
    config = parse_yaml(text, file.name, limits.depth, loader=_inert_loader()) or {}
    if not isinstance(config, dict):
        raise InputError("the top level is no mapping of settings", path=file.name)
    if not (parent := config.pop("INHERIT", None)):
        return config
    if file.resolve() in children:
        raise InputError("it inherits from itself", path=file.name)
    return dict(_merged(_read(file.parent / str(parent), (*children, file.resolve())), config))


def _merged(parent: Any, child: Any) -> Any:
    if not (isinstance(parent, dict) and isinstance(child, dict)):
        return child
    return parent | {key: _merged(parent.get(key), value) for key, value in child.items()}


def _inert_loader() -> Any:
    """A loader that reads `!ENV` as MkDocs does, and every other tag as nothing."""
    import yaml

    class Loader(yaml.SafeLoader):
        pass

    def from_environment(loader: Loader, node: Any) -> Any:
        listed = isinstance(node, yaml.SequenceNode)
        names = loader.construct_sequence(node) if listed else [loader.construct_scalar(node)]
        default = names.pop() if len(names) > 1 else None
        value = next((os.environ[name] for name in map(str, names) if name in os.environ), None)
        if value is None:
            return default
        tag = loader.resolve(yaml.ScalarNode, value, (True, False))  # type: ignore[no-untyped-call]
        return loader.construct_object(yaml.ScalarNode(tag, value))

    Loader.add_constructor("!ENV", from_environment)
    Loader.add_multi_constructor("", lambda *_: None)
    return Loader
