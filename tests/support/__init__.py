"""What the tests share: real repositories, the corpus, a browser."""
