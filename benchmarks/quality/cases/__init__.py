"""The reading lists as test cases, and the methods that are run on them."""
