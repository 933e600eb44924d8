"""The words that stand before the last of a list of names."""

AND = {"en": "and", "de": "und", "fr": "et", "es": "y", "it pt": "e", "nl": "en", "sv": "och", "da no": "og", "ru": "и"}
