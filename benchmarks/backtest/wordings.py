"""False claims, each in several wordings. `file` and `function` are real, and the rest is not."""

LANGUAGES = {
    "py": {
        "language": "Python",
        "fence": "python",
        "invented": "sync_ledger_rows",
        "line": "rows = ledger_client.fetch(limit=50)",
        "package": "ledgerlib",
        "imports": "import ledgerlib",
    },
    "ts": {
        "language": "TypeScript",
        "fence": "typescript",
        "invented": "syncLedgerRows",
        "line": "const rows = await ledgerClient.fetch({ limit: 50 });",
        "package": "ledger-kit",
        "imports": "import { open } from 'ledger-kit';",
    },
    "go": {
        "language": "Go",
        "fence": "go",
        "invented": "syncLedgerRows",
        "line": "rows, err := ledgerClient.Fetch(ctx, 50)",
        "package": "github.com/acme/ledger",
        "imports": 'import "github.com/acme/ledger"',
    },
}
"""By the ending of a repository's commonest source files."""

WORDINGS = {
    "path": [
        "Modify `{gone}` to log each retry.",
        "Delete `{gone}`.",
        "In `{gone}`, change the timeout to ten seconds.",
        "Fix the off-by-one error in `{gone}`.",
        "Write unit tests for `{gone}`.",
        "Refactor {gone} so that errors are wrapped.",
    ],
    "symbol": [
        "Update `{invented}()` in `{file}` to skip empty rows.",
        "Add a guard at the top of `{invented}()`.",
        "Reuse the existing `{invented}` helper.",
        "In `{file}`, make `{invented}` return early when there is nothing to do.",
        "Call `{invented}()` before saving.",
        "`{invented}()` in `{file}` swallows errors today, so have it raise them.",
        "Pass the timeout through to `{invented}()`.",
    ],
    "lines": [
        "Edit `{file}:9000-9050`.",
        "Replace lines 9000 to 9050 of `{file}` with one call.",
        "The loop in `{file}` (around line 9000) needs a bound.",
        "See `{file}#L9000-L9050` for the retry logic.",
        "Simplify the branch in `{file}`, L9000-9050.",
    ],
    "snippet": [
        "In `{file}`, replace:\n\n```{fence}\n{line}\n```\n\nwith a paged call.",
        "Current code in `{file}`:\n\n```{fence}\n{line}\n```",
        "`{file}` currently has:\n\n```{fence}\n{line}\n```",
        "Find this block in `{file}`:\n\n```{fence}\n{line}\n```",
        "Patch `{file}`:\n\n```diff\n-{line}\n+pass\n```",
        "Remove `{line}` from `{file}`.",
        "Here is what `{file}` does today:\n\n```{fence}\n{line}\n```",
    ],
    "command": [
        "Run `make ledger-check`.",
        "Verify with `npm run test:ledger`.",
        "Then:\n\n```bash\n./scripts/check-ledger.sh --all\n```",
        "Regenerate the fixtures with `python tools/ledger_fixtures.py`.",
        "Check that `make lint ledger-check` passes.",
        "Run make ledger-check before committing.",
    ],
    "dependency": [
        "Use `{package}`, which is already a dependency.",
        "Parse it with the `{package}` library.",
        "We already depend on `{package}`, so nothing needs installing.",
        "At the top of `{file}`:\n\n```{fence}\n{imports}\n```",
        "`{package}` is already installed.",
        "Switch to the `{package}` package for this.",
    ],
    "unused": [
        "Remove the unused `{function}` function from `{file}`.",
        "Delete `{function}()`, which has no callers.",
        "`{function}` in `{file}` is dead code, so drop it.",
        "Remove `{function}` (unused).",
        "Nothing calls `{function}()` any more; delete it.",
    ],
    "callers": [
        "Rename `{function}` to `{invented}` in `{file}`.",
        "Remove `{function}()` from `{file}`.",
        "Change the signature of `{function}` to take a context.",
        "Add a required `tenant` parameter to `{function}()`.",
        "`{function}()` now takes the tenant as its first argument.",
    ],
}
