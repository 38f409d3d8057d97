"""The two tuners. Each gives every row a value from 0 to 1 for each source, and blends them."""
