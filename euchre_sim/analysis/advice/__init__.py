"""What one seat should do, from what it can know."""
