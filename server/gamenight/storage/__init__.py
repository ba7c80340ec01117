"""Where facts are kept. Storage sees bytes: it knows neither rooms nor games."""
