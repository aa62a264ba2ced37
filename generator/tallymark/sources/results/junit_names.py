"""Names a JUnit `testcase`, whose attributes each runner fills in its own way."""

from xml.etree.ElementTree import Element

from tallymark.sources.results import names
from tallymark.sources.results.junit_suite import NO_NAMES, Suite

# Names that runners give to a case that stands for its whole suite.
_STAND_INS = ("", "initializationError", "classMethod", "TestMain", "[build failed]")


def place_and_name(case: Element, suite: Suite, *, failed: bool) -> tuple[str, str]:
    """The test's file, class or suite, and its name there. No name stands for all of it."""
    name = case.get("name", "").strip()
    classname = case.get("classname", "").strip()
    file = case.get("file") or suite.file
    if suite.runner == "pytest" or names.is_python_test(classname):
        if classname:
            module, classes = names.python_place(classname, file)
            return module, f"{classes}::{name}" if classes else name
        if failed and name and " " not in name:  # A module that was not collected.
            return names.python_place(name, file)[0], ""
    if names.is_source_file(classname):
        file, classname = classname, ""
    if failed and (name or classname) and _stands_for_suite(name, classname, file, suite):
        name = names.portable(name) if names.is_source_file(name) else ""
        classname = "" if " " in classname else classname
        return names.portable(file) or name or classname or names.joined(*suite.path), ""
    place, *groups = [
        *filter(None, [names.portable(file), *_groups(classname, name, file, suite)]),
        "",
    ]
    return place, names.joined(*groups, name or "(no name)")


def _stands_for_suite(name: str, classname: str, file: str, suite: Suite) -> bool:
    return (
        name in _STAND_INS
        or classname == "Test suite failed to run"
        or (name == file and not classname)
        or (classname == "test" and not suite.path and names.is_source_file(name))
        or (name == classname and suite.path[-1:] == (name,))
    )


def _groups(classname: str, name: str, file: str, suite: Suite) -> tuple[str, ...]:
    """A class name is preferred, since suites are often named after the machine or the job."""
    if classname in NO_NAMES or name.endswith(classname):
        return () if file and name.startswith(suite.path) else suite.path
    dotted_file = names.portable(file).rpartition(".")[0].replace("/", ".")
    return () if file and classname == dotted_file else (classname,)
