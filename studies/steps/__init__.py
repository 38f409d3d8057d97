"""The kinds of step. A new kind is a `StepKind` under `@step_kind`, in a module listed here."""

from studies.steps import curating, finding_errors, reading, surveys
from studies.steps.base import KINDS

__all__ = ["KINDS", "curating", "finding_errors", "reading", "surveys"]
