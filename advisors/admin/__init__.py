from advisors.admin import directories, identities, records  # noqa: F401
