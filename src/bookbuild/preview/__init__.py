"""`python -m bookbuild.preview`: rebuilds the book on every save and reloads the browser."""
