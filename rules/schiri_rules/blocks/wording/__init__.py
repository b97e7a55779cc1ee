"""A design's rules in plain words, in German and English."""
