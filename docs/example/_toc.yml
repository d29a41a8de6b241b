format: jb-book
root: chapters/index
options:
  numbered: 3
chapters:
  - file: chapters/free-fall
