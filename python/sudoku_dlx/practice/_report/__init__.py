"""What the judge found, as text, HTML and charts."""
