"""Reading and writing text and files."""
