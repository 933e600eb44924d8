"""An analyst's whole job: a list over all its pages, with each record's details, and the same again next week."""

from unstencil.jobs.scraping.scraper import Scrape, Scraper, scrape

__all__ = ["Scrape", "Scraper", "scrape"]
