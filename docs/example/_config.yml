title: Falling Bodies
latex:
  use_jupyterbook_latex: false
sphinx:
  config:
    extensions: [bookbuild]
    bookbuild:
      pages_directory: chapters
      text_license: CC0
