name: Publish

on:
  push:
    branches: [main]

permissions: {}

concurrency:
  group: publish

jobs:
  check:
    permissions:
      contents: read
    uses: ./.github/workflows/check.yml

  build:
    permissions:
      contents: read
      pages: read
    runs-on: ubuntu-latest
    timeout-minutes: 30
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
      - name: Read the site's URL
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          url=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .html_url)
          echo "BOOK_URL=$url" >> "$GITHUB_ENV"
      - run: make pdf
        env:
          BOOK_REPOSITORY: ${{ github.repository }}@${{ github.sha }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html
      - uses: actions/upload-artifact@v7
        with:
          name: notebooks
          path: _build/html/notebooks/**/*.ipynb

  # Colab reads notebooks from a branch. This job may write, so it runs none of the book's code.
  notebooks:
    needs: [check, build]
    permissions:
      contents: write
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: notebooks
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh auth setup-git
          git init --initial-branch notebooks
          git add .
          git -c user.name="github-actions[bot]" \
            -c user.email="41898282+github-actions[bot]@users.noreply.github.com" \
            commit --message "Generate the notebooks from $GITHUB_SHA"
          git push --force "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" notebooks

  pages:
    needs: notebooks
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    runs-on: ubuntu-latest
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
