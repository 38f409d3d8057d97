from django.apps import AppConfig


class StudiesConfig(AppConfig):
    name = "studies"

    def ready(self) -> None:
        from studies import receivers  # noqa: F401
        from studies.advisor_task import results, step  # noqa: F401
