"""Fit the model that tells what a column means."""

from unstencil.training.names.lessons import FOLDS, Lesson, further_lessons, lessons_from
from unstencil.training.names.network import cross_validate, fit

__all__ = ["FOLDS", "Lesson", "cross_validate", "fit", "further_lessons", "lessons_from"]
