"""Group pages by their template, under minimum description length."""
