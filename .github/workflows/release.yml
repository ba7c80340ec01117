name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: "20"
          package-manager-cache: false
      - run: python -m pip install --constraint constraints.txt build
      - run: python -m build
      - run: npm pack ./clients/js --pack-destination dist
      - name: Check that both packages have the tag's version
        run: |
          version=${GITHUB_REF_NAME#v}
          ls "dist/gamenight-$version-py3-none-any.whl" "dist/gamenight-client-$version.tgz"
      - name: Play from the wheel
        run: |
          python -m pip install dist/*.whl
          python scripts/smoke.py gamenight
      - uses: actions/upload-artifact@v4
        with:
          name: gamenight-${{ github.ref_name }}
          path: dist/
          if-no-files-found: error
