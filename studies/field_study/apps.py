from django.apps import AppConfig


class FieldStudyConfig(AppConfig):
    name = "studies.field_study"
    verbose_name = "Studies in the field"
