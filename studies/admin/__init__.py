from studies.admin import labelling, records, study

__all__ = ["labelling", "records", "study"]
