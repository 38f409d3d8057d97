from studies.admin import elsewhere, labelling, records, study

__all__ = ["elsewhere", "labelling", "records", "study"]
