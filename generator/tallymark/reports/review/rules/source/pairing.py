"""Follows each test through a change: kept, moved, renamed, merged into others, or gone."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache

from tallymark.evidence.source import FileCode, TestCode
from tallymark.reports.review.rules.source.change import TestChange

# Shares of two tests' words, each word weighed by how rare it is.
_SAME_NAME_MOVED = 0.25
_RENAMED = 0.55
_RETITLED = 0.6
_MERGED = 0.75
_SPLIT = 0.9
# A word in more new tests than this does not make them candidates for a rename.
_COMMON = 40
_NEIGHBOURS = 8

_SYNTAX = frozenset(
    """
    def fn fun func function void public async await const let var val do end self this t testing
    it test fact assert expect require if err nil to tobe toequal equal assertequal assertequals
    assert_eq assert_equal eq fatal fatalf errorf error run
    """.split()  # noqa: SIM905
)
_NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W_]+")


@dataclass(frozen=True)
class Pairing:
    kept: list[tuple[TestCode, TestCode]]
    merged: list[tuple[TestCode, TestCode]]
    """Each with the test that now holds most of it: it was parametrised, joined or split."""
    replaced: list[tuple[TestCode, TestCode]]
    """Those of `kept` that have a new name, and too little of their body to be sure of."""
    gone: list[TestCode]
    added: list[TestCode]


def pair_tests(change: TestChange) -> Pairing:
    old, new = _tests(change.before), _tests(change.after)
    words = _Words(old, new)
    kept: list[tuple[TestCode, TestCode]] = []

    def settle(scored: Iterable[tuple[float, TestCode, TestCode]]) -> None:
        for _, before, after in sorted(scored, key=lambda it: -it[0]):
            if before in old and after in new:
                kept.append((before, after))
                del old[before], new[after]

    def alike(key: Callable[[TestCode], Hashable], least: float = 0) -> None:
        pairs = _sharing(old, new, lambda it: [key(it)])
        scored = ((words.likeness(*pair), *pair) for pair in pairs)
        settle(it for it in scored if it[0] >= least)

    alike(lambda it: (it.test.id, it.code.words))
    alike(lambda it: it.test.id)
    alike(lambda it: (it.test.name, it.code.words))
    alike(lambda it: it.test.name, _SAME_NAME_MOVED)
    alike(lambda it: it.code.words if it.code.checks else it)
    sure = len(kept)
    candidates = _sharing(old, new, lambda it: words.of(it) | _name_words(it), _COMMON)
    rivals = dict.fromkeys(after for _, after in candidates)
    staying = _sharing([it for it, _ in kept], rivals, lambda it: [it.test.path])
    siblings: dict[TestCode, float] = defaultdict(float)
    for before, after in staying:
        siblings[after] = max(siblings[after], words.likeness(before, after))
    scored = ((words.rename_score(*pair, siblings[pair[1]]), *pair) for pair in candidates)
    settle(it for it in scored if it[0] >= _RENAMED)
    settle(_replaced_in_place(change, words, kept, old, new))
    homes = _Homes(change, words, kept, list(new))
    found = {before: homes.of(before) for before in old}
    merged = [(before, home) for before, home in found.items() if home]
    replaced = [pair for pair in kept[sure:] if words.likeness(*pair) < _RENAMED]
    gone = [it for it, home in found.items() if not home]
    return Pairing(kept, merged, replaced, gone, list(new))


class _Words:
    def __init__(self, old: Iterable[TestCode], new: Iterable[TestCode]) -> None:
        self.of = cache(lambda it: telling(it.code.words))
        counts = [Counter(word for it in side for word in self.of(it)) for side in (old, new)]
        self._counts = counts[0] | counts[1]
        self._old_counts = counts[0]

    def likeness(self, one: TestCode, other: TestCode) -> float:
        words, others = self.of(one), self.of(other)
        if words == others or words.isdisjoint(others):
            return float(bool(words) and words == others)
        return self._weight(words & others) / (self._weight(words | others) or 1)

    def rename_score(self, before: TestCode, after: TestCode, sibling: float) -> float:
        """A rewritten test keeps much of its name. A renamed one keeps its body, and is more
        like its old self than like a `sibling`, since new tests are made by copying old ones."""
        body = self.likeness(before, after)
        names = _name_words(before), _name_words(after)
        name = len(names[0] & names[1]) / (len(names[0] | names[1]) or 1)
        nearby = before.test.path == after.test.path
        rewritten = (body + name) / 2 + 0.15 * nearby if body > 0.15 else 0
        named_alike = name * 0.8 if body > 0.05 and len(names[0]) > 3 else 0
        return max(rewritten, named_alike, body if body > sibling + 0.1 or body > 0.95 else 0)

    def share(self, words: frozenset[str], within: frozenset[str]) -> float:
        """How much of an old test's words is among the others, the rare ones counting most."""
        weights = {word: 1 / self._old_counts[word] for word in sorted(words)}
        found = sum(weight for word, weight in weights.items() if word in within)
        return found / (sum(weights.values()) or 1)

    def _weight(self, words: Iterable[str]) -> float:
        return float(sum(self._counts[word] ** -0.5 for word in sorted(words)))


class _Homes:
    """The tests that may have taken another in: those that are new, or gained words."""

    def __init__(
        self,
        change: TestChange,
        words: _Words,
        kept: Sequence[tuple[TestCode, TestCode]],
        added: Sequence[TestCode],
    ) -> None:
        self._words = words
        self._reach = {it: telling(reach(it, change.after)) for it in added}
        self._all_added = frozenset[str]().union(*self._reach.values())
        self._gained = dict(self._reach)
        self._staying: dict[str, list[TestCode]] = defaultdict(list)
        for before, after in kept:
            self._staying[before.test.path].append(before)
            if before.code.words == after.code.words and after.rows == before.rows:
                continue
            now = telling(reach(after, change.after))
            if gained := now - telling(reach(before, change.before)):
                self._reach[after], self._gained[after] = now, gained

    def of(self, before: TestCode) -> TestCode | None:
        own = self._words.of(before)
        parent = before.test.id.rpartition("::")[0]
        homes = (
            it
            for it, gained in self._gained.items()
            if not gained.isdisjoint(own) or (it.test.parametrised and it.test.id == parent)
        )
        shares = {it: self._words.share(own, self._reach[it]) for it in homes}
        best = max(shares, key=lambda it: shares[it], default=None)
        if best is None:
            return None
        # New tests copy old ones, so a home must also have what told it from its nearest sibling.
        siblings = (it for it in self._staying[before.test.path] if it.test.id != parent)
        apart = min((own - self._words.of(it) for it in siblings), key=len, default=own)
        has_room = (
            best.test.parametrised or best.rows or set(before.code.checks) & set(best.code.checks)
        )
        places = ((self._reach[best], _MERGED), (self._all_added, _SPLIT))
        for words, least in places:
            is_told_apart = self._words.share(apart, words) >= least if apart else has_room
            if is_told_apart and self._words.share(own, words) >= least:
                return best
        return None


def _replaced_in_place(
    change: TestChange,
    words: _Words,
    kept: Sequence[tuple[TestCode, TestCode]],
    old: Collection[TestCode],
    new: Collection[TestCode],
) -> Iterator[tuple[float, TestCode, TestCode]]:
    """A test that stands between the same ones, with much of its name or body, was rewritten."""
    staying = dict(kept) | {after: after for _, after in kept}
    place: dict[TestCode, Hashable] = {}
    for path, file in (*change.before.items(), *change.after.items()):
        above: Hashable = path
        for test in file.tests:
            place[test], above = above, staying.get(test, above)
    sizes = Counter(map(_group_of, place))
    for before, after in _sharing(old, new, lambda it: [place[it]], _NEIGHBOURS):
        was, now = (it.test.name.lower().removeprefix("test")[:200] for it in (before, after))
        score = SequenceMatcher(None, was, now).ratio()
        body = words.likeness(before, after)
        # The only test of a group is named by that group as much as by its title.
        group = _group_of(before)
        is_alone = before.test.groups and group == _group_of(after) and sizes[group] == 2
        shares_check = not set(before.code.checks).isdisjoint(after.code.checks)
        least = _SAME_NAME_MOVED / 2 if score >= _RETITLED or is_alone else _SAME_NAME_MOVED
        if body >= least and (score >= _RETITLED or is_alone or shares_check):
            yield score + body, before, after


def reach(test: TestCode, files: Mapping[str, FileCode]) -> set[str]:
    """Its words, and those of the helpers and tables in its file that it names."""
    helpers = files[test.test.path].helpers
    found, pending = set(test.code.words), list(set(test.code.words))
    while pending:
        if helper := helpers.get(pending.pop()):
            pending += set(helper.words) - found
            found.update(helper.words)
    return found


def telling(words: Iterable[str]) -> frozenset[str]:
    return frozenset(word for word in set(words) if word.lower() not in _SYNTAX)


def _tests(files: Mapping[str, FileCode]) -> dict[TestCode, None]:
    return dict.fromkeys(test for file in files.values() for test in file.tests)


def _group_of(test: TestCode) -> tuple[str, ...]:
    return test.test.path, *test.test.names[:-1]


def _name_words(test: TestCode) -> frozenset[str]:
    return frozenset(word.lower() for word in _NAME_WORD.findall(test.test.name)) - {"test"}


def _sharing(
    old: Iterable[TestCode],
    new: Iterable[TestCode],
    keys: Callable[[TestCode], Iterable[Hashable]],
    most: int = 2000,
) -> list[tuple[TestCode, TestCode]]:
    """The pairs that have a key in common, in the order of the files."""
    by_key = defaultdict(list)
    order = {after: at for at, after in enumerate(new)}
    for after in order:
        for key in keys(after):
            by_key[key].append(after)
    return [
        (before, after)
        for before in old
        for after in sorted(
            {it for key in keys(before) if len(by_key[key]) <= most for it in by_key[key]},
            key=order.__getitem__,
        )
    ]
