"""A study of the conference tuners as real attendees use them, with their own accounts."""
