# A GitHub Actions workflow that splits a conformance run over four machines, and then judges the whole.
name: conformance
on: [push, pull_request]

jobs:
  shard:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 25, cache: maven}
      - run: sudo apt-get update && sudo apt-get install --yes piglit ocl-icd-libopencl1
      - run: >
          ./cruller conformance builtin piglit --shard ${{ matrix.shard }}/${{ strategy.job-total }}
          --expect conformance/expectations/cruller.txt --json shard-${{ matrix.shard }}.json
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 25, cache: maven}
      - uses: actions/download-artifact@v4
        with: {pattern: shard-*, merge-multiple: true}
      - run: ./cruller conformance merge shard-*.json --junit report/junit.xml --html report/index.html
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: {name: report, path: report}
