"""What each passing day does to a party."""
