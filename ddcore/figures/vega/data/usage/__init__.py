"""Following each column of data through a spec's transforms, to every place that reads it."""
