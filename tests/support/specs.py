"""Small specs in each tool's layout, and the rows that the command makes of them."""

from support.project import junit

CART = ".kiro/specs/cart-export/requirements.md"
LOGIN = ".kiro/specs/login/requirements.md"
TASKS = ".kiro/specs/cart-export/tasks.md"
AUTH = "openspec/specs/auth/spec.md"
LOCKS, UNLOCKS = (f"{AUTH}#lockout/{name}" for name in ("auth-012-locks", "a-reset-opens-it-again"))


def kiro(*criteria):
    listed = "".join(f"{n}. THE shop SHALL {text}\n" for n, text in enumerate(criteria, 1))
    return f"### Requirement 1\n\n#### Acceptance Criteria\n\n{listed}"


KIRO = {
    CART: kiro("write the cart as CSV", "quote commas in names", "refuse an empty cart"),
    LOGIN: kiro("ask for a password", "lock the account after five failures"),
}
SPEC_KIT = {
    "specs/085-router/spec.md": "- **FR-001**: Routes\n- **FR-003**: Retries\n- **SC-004**: Fast\n",
    "specs/086-cache/spec.md": "- **FR-001**: Caches\n- **FR-003**: Expires\n",
}
OPENSPEC = {
    AUTH: "### Requirement: Lockout\n\n#### Scenario: [AUTH-012] Locks\n- WHEN five fail\n\n"
    "#### Scenario: A reset opens it again\n- WHEN reset\n"
}


def python_tests(*names, header=""):
    """Each name may be followed by `: its docstring`."""
    parts = (name.partition(": ") for name in names)
    tests = (f'def {name}():\n    """{doc}"""\n    assert run()\n' for name, _, doc in parts)
    return "\n\n".join([f'"""{header}"""\n', *tests])


def reckon(repo, files, results=None):
    """`results` are those of `tests/test_cart.py`."""
    repo.commit(files={".gitignore": "junit.xml\n", **files})
    if results:
        repo.write({"junit.xml": junit(results)})
    done = repo.run("reckon", "--json", "--no-save")
    assert done.code == 0, done.err
    return done.json


def rows_of(ledger):
    return {row["id"]: row for row in ledger["rows"]}


def tied(ledger):
    """The last names of the tests that each promise is tied to."""
    rows = rows_of(ledger)
    found = {
        name: [
            e["to"].rpartition("::")[2] for e in row["edges"] if rows[e["to"]]["entity"] == "case"
        ]
        for name, row in rows.items()
        if row["entity"] == "requirement"
    }
    return {name: tests for name, tests in found.items() if tests}
