# Diffs a pull request against its merge base. This runs the pull request's code, so its token only
# reads; diffs-comment.yml posts the result.
name: Diffs

on:
  pull_request:

permissions:
  contents: read

concurrency:
  group: diffs-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  diff:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-dotnet@v5
        with:
          dotnet-version: 10.0.x
      # A pull request's caches are its own, so later pushes reuse the base's worker and results.
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/tatsu
            ~/.cargo/registry
            target
          key: diffs-${{ github.event.pull_request.head.sha }}
          restore-keys: diffs-
      - name: Build
        run: |
          scripts/setup valgrind:valgrind
          cargo build --release --locked --package tatsu
      - name: Diff
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
          MAX_SIZE_INCREASE: ${{ vars.MAX_SIZE_INCREASE }}
          MAX_INSTRUCTION_INCREASE: ${{ vars.MAX_INSTRUCTION_INCREASE }}
        run: scripts/pull-request report "$BASE" reports
      - name: Write the job summary
        if: ${{ !cancelled() }}
        run: |
          mkdir -p reports
          [ -s reports/summary.md ] || echo '### ❌ The diffs could not run' > reports/summary.md
          cat reports/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: diffs
          path: |
            reports/summary.md
            reports/*/report.html
