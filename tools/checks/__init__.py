"""The formatters, linters and test summary behind tools/dev."""
