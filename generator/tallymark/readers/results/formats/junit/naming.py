"""Names a JUnit `testcase`, whose attributes each runner fills in its own way."""

from xml.etree.ElementTree import Element

from tallymark.readers.results import names
from tallymark.readers.results.formats.junit.suite import NO_NAMES, Suite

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
        if failed and name and " " not in name:
            return _not_collected(case, name, file), ""
    # Mocha's class name is a sentence, which may end like a file: `GET /files/index.js`.
    is_sentence = bool(file) and " " in classname and classname not in file
    if names.is_source_file(classname) and not is_sentence:
        file, classname = classname, ""
    if failed and (name or classname) and _stands_for_suite(name, classname, file, suite):
        return _place_of_suite(name, classname, file, suite), ""
    path = [names.portable(file), *_groups(classname, name, file, suite)]
    return names.suite_and_name(path, name)


def _not_collected(case: Element, name: str, file: str) -> str:
    """The module that pytest did not collect, or the folder that its `conftest.py` stopped."""
    module = names.python_place(name, file)[0]
    said = "".join(case.itertext())
    by_folder = "conftest.py" in said or "__init__.py" in said
    return name.replace(".", "/") if by_folder and not names.is_python_test(name) else module


def _place_of_suite(name: str, classname: str, file: str, suite: Suite) -> str:
    if file or names.is_source_file(name):
        return names.portable(file or name)
    return classname if classname and " " not in classname else names.joined(*suite.path)


def _stands_for_suite(name: str, classname: str, file: str, suite: Suite) -> bool:
    return (
        name in _STAND_INS
        or classname == "Test suite failed to run"
        or (name == file and not classname)
        or (classname == "test" and not suite.path and names.is_source_file(name))
        or (name == classname and suite.path[-1:] == (name,) and "." in name)
    )


def _groups(classname: str, name: str, file: str, suite: Suite) -> tuple[str, ...]:
    """A class name is preferred, since suites are often named after the machine or the job."""
    if classname in NO_NAMES or name.endswith(classname):
        # Jest's names hold their groups, and it names a file's suite after the first of them.
        in_name = suite.runner == "jest" or name.startswith(suite.path)
        return () if file and in_name else suite.path
    dotted_file = names.portable(file).rpartition(".")[0].replace("/", ".")
    return () if file and classname == dotted_file else (classname,)
