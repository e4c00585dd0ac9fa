"""Makes an author's pictures fit to publish: what is seen stays, and all else goes."""
