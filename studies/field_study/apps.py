from django.apps import AppConfig


class FieldStudyConfig(AppConfig):
    name = "studies.field_study"
    verbose_name = "Studies in the field"

    def ready(self) -> None:
        from studies.field_study import receivers  # noqa: F401
