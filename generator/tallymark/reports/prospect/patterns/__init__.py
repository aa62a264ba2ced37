"""Ways in which plans are known to go wrong, and the lens for building too much."""
