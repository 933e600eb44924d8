"""Work over many pages: batches, scraping and reports."""
