"""Learn the templates of a heap of pages by minimum description length, and read pages through them."""

from unstencil.templates.collection import Templates
from unstencil.templates.fields import extract_fields
from unstencil.templates.learning import Learner, learn_templates
from unstencil.templates.parts import Part
from unstencil.templates.template import Template

__all__ = ["Learner", "Part", "Template", "Templates", "extract_fields", "learn_templates"]
