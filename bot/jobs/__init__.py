"""What runs by the clock and not for an interaction."""
