"""Finds what the apps offer by a module's name, so that no lower app imports a higher one."""

from importlib import import_module
from types import ModuleType

from django.apps import apps
from django.utils.module_loading import module_has_submodule


def app_modules(name: str) -> list[ModuleType]:
    """Imports the module called `name` of each app that has one, in INSTALLED_APPS order."""
    return [
        import_module(f"{app.name}.{name}")
        for app in apps.get_app_configs()
        if module_has_submodule(app.module, name)
    ]
