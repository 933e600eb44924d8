"""Find a page's lists by tag path clustering: signals, then clusters, then regions, then the main region."""
