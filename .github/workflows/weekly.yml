name: Newest libraries

on:
  schedule:
    - cron: "23 20 * * 0"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  newest:
    uses: ./.github/workflows/check.yml
    with:
      newest: true
