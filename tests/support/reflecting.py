"""Histories, boards and checks that the reflection's tests share."""

import json
import os
import subprocess
from datetime import UTC, datetime

TODAY = "2026-06-15"
CURRENT = "qstack/compound_engineering/plans"
HEADER = 'qstackBoardEvent({"event":"board","format":1});\n'

# Each would make a file called `pwned`, were a shell or git to take it for more than a name.
HOSTILE_BRANCHES = [
    "$(touch${IFS}pwned)",
    "`touch${IFS}pwned`",
    "a';touch${IFS}pwned;'",
    'a"|>pwned&"',
]
HOSTILE_FILES = [*HOSTILE_BRANCHES, "--output=pwned", "a\n>pwned\nb", ":(top)*"]


def reflect(repo, *args, on=TODAY, env=None):
    """The record of a run that stores nothing."""
    done = repo.run("reflect", "--json", "--no-save", *args, on=on, env=env)
    assert done.code == 0, done.err
    return done.json


def reflect_with_page(repo, *args, on=TODAY):
    done = repo.run("reflect", "--json", *args, on=on)
    assert done.code == 0, done.err
    page = repo.archive / "reflections" / f"{done.json['id']}.md"
    return done.json, page.read_bytes().decode("utf-8")


def findings(record, category):
    return [finding["text"] for finding in record["findings"] if finding["category"] == category]


def refusal(record, category):
    return next((r["reason"] for r in record["refusals"] if r["category"] == category), None)


def add_history(repo, commits):
    """Quickly makes the commits of a new repository, from `(day, message)` and maybe files."""
    script = b""
    for day, subject, *changes in commits:
        seconds = int(datetime.fromisoformat(f"{day}T10:00").replace(tzinfo=UTC).timestamp())
        script += b"commit refs/heads/main\ncommitter T <t@example.org> %d +0000\n" % seconds
        script += _data(subject)
        for name, text in changes[0].items() if changes else ():
            path = b'"%s"' % b"".join(b"\\%03o" % byte for byte in os.fsencode(name))
            script += (
                b"D %s\n" % path if text is None else b"M 644 inline %s\n" % path + _data(text)
            )
    repo.git("fast-import", "--quiet", stdin=script)
    if any(commit[2:] for commit in commits):
        repo.git("reset", "-q", "--hard")


def _data(text):
    return b"data %d\n%s\n" % (len(text.encode()), text.encode())


def add_raw_commit(repo, subject, date):
    """A commit that `git commit` would tidy or refuse. Both arguments are bytes."""
    tree, parent = repo.git("rev-parse", "HEAD^{tree}", "HEAD").encode().split()
    body = b"tree %s\nparent %s\n" % (tree, parent)
    body += b"author T <t@example.org> %s\n" % date
    body += b"committer T <t@example.org> 1770000000 +0000\n\n%s\n" % subject
    commit = repo.git("hash-object", "-w", "-t", "commit", "--literally", "--stdin", stdin=body)
    repo.git("update-ref", "HEAD", commit)
    return commit


def lines(count, word="rule"):
    return "".join(f"{word} {number}\n" for number in range(count))


def board(*events):
    """A board of `(event, actor, fields)`, a minute apart unless the fields have a `ts`."""
    calls = (
        {"ts": f"2026-03-02T09:{minute:02}:00Z", "event": event, "actor": actor, **fields}
        for minute, (event, actor, fields) in enumerate(events)
    )
    return HEADER + "".join(f"qstackBoardEvent({json.dumps(call)});\n" for call in calls)


def add_boards(repo, *boards):
    for number, text in enumerate(boards):
        folder = f"{CURRENT}/plan-{number}"
        repo.write({f"{folder}/plan.md": "# Plan\n", f"{folder}/board-events.js": text})


def shell(repo, command):
    done = subprocess.run(["sh", "-c", command], cwd=repo.path, capture_output=True, check=True)
    assert not done.stderr, command
    return done.stdout.decode("utf-8", "replace")


def claims(record):
    """Every command in a record that prints one number, with the number that it should."""
    pairs = [(record["reproduce"], record["counts"])]
    pairs += [(c["reproduce"], c) for c in (record["topology"] or {}).get("checkouts", [])]
    pairs += [(file["reproduce"], file) for file in (record["instructions"] or {}).get("files", [])]
    pairs += [(hotspot["reproduce"], hotspot) for hotspot in record["hotspots"]]
    for one in (record["follow_through"] or {}).get("prospects", []):
        pairs += [(one["names"]["reproduce"], one | one["outcome"])] if one["names"] else []
    return [
        (command, numbers[name])
        for commands, numbers in pairs
        for name, command in commands.items()
        if name != "changes"
    ]


def assert_reproducible(repo, record):
    assert claims(record)
    for command, number in claims(record):
        assert int(shell(repo, command)) == number, command
