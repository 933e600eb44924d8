"""The local web app: a JSON interface over the library, and static pages that call it."""
