"""Articles into the files of a site."""
