"""Content or not: support vector machines over each leaf block and its surroundings."""

from unstencil.content.classifier.model import Classifier
from unstencil.content.classifier.selection import Verdicts, classify, classify_all

__all__ = ["Classifier", "Verdicts", "classify", "classify_all"]
