"""Hit points, weariness, and what rest and time do to them."""
