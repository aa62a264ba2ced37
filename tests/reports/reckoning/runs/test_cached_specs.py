def cached(shop):
    return [path.read_text("utf-8") for path in shop.repo.path.rglob(".cache/specs")]


def test_specs_from_the_cache_give_the_same_rows_until_they_are_edited(shop):
    shop.repo.write({"requirements.md": "## REQ-001: Pay\n"})
    first = shop.step(test_req_001="pass")
    assert cached(shop)
    assert shop.reckon()["REQ-001"] == first["REQ-001"]
    shop.repo.write({"requirements.md": "## REQ-001: Buy\n"})
    assert shop.reckon()["REQ-001"]["title"] == "Buy"


def test_a_secret_that_markdown_escapes_reaches_no_cache(shop):
    shop.repo.write({"requirements.md": "## REQ-001: Pay with ghp\\_a1B2c3D4e5F6\n"})
    assert "a1B2c3D4e5F6" not in shop.step(test_req_001="pass")["REQ-001"]["title"]
    assert not any("a1B2c3D4e5F6" in text for text in cached(shop))
