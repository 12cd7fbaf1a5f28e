"""The command line: each command parses its options, calls the function of its name and prints."""
