name: Check

on:
  pull_request:
  workflow_call:
    inputs:
      newest:
        description: Ignore the pins and install the newest libraries
        type: boolean
        default: false

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - uses: actions/setup-node@v7
        with:
          node-version-file: .node-version
      - if: ${{ !inputs.newest }}
        run: pip install -r requirements.txt
      - if: ${{ inputs.newest }}
        run: |
          python -m pip install --upgrade pip
          pip install --upgrade --group dev --editable ".[notebooks]" --editable ./src
      - run: npm ci && playwright install --with-deps chromium
      - name: Install WebKit; the runner has Firefox and geckodriver
        if: ${{ runner.os == 'Linux' }}
        run: sudo apt-get install -y webkit2gtk-driver xvfb
      - name: Build from cold; the job summary lists every error
        run: jupyter-book build .
      - uses: actions/upload-artifact@v7
        with:
          name: site-${{ matrix.os }}
          path: _build/html
      - run: npm test && python -m pytest --numprocesses=auto --dist=worksteal
      - if: ${{ runner.os == 'Linux' && !inputs.newest }}
        run: make lint
