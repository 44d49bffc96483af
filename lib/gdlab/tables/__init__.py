"""Users' files and the bundled data sets."""
