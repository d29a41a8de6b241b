title: 실행하며 배우는 기계학습 수학
author: 『실행하며 배우는 기계학습 수학』 지은이들
copyright: "2027"

# Only book/ is read, and bookbuild runs its cells: see docs/build.md.
execute:
  timeout: 60

latex:
  use_jupyterbook_latex: false

sphinx:
  local_extensions:
    bookbuild: src
  config:
    # Replaces Jupyter Book's list, whose theme and widgets would weigh on every page.
    extensions: [bookbuild]
    language: ko
    numfig_secnum_depth: 2
    bookbuild:
      packages: [mlsuhak]
      notebook_extra: notebooks
      text_license: CC BY 4.0
      code_license: MIT
