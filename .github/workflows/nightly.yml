# Fuzzes on fresh seeds in shards, merges them, and fails only on findings that the last night lacked.
name: Nightly

on:
  schedule:
    - cron: "23 1 * * *"
  workflow_dispatch:
    inputs:
      seconds:
        description: How long each shard runs, up to 18000
        type: number
        default: 7200

permissions:
  contents: read

concurrency:
  group: nightly-${{ github.ref }}

env:
  # A cache, unlike an artifact, is not offered for download. The README says why that matters.
  EXECUTABLE: target/release/tatsu

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - id: cache
        uses: actions/cache@v4
        with:
          path: ${{ env.EXECUTABLE }}
          key: nightly-${{ github.sha }}
      - name: Build
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          scripts/setup
          cargo build --release --locked --package tatsu

  fuzz:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 330
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/cache/restore@v4
        with:
          path: ${{ env.EXECUTABLE }}
          key: nightly-${{ github.sha }}
          fail-on-cache-miss: true
      - name: Fuzz
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
          DURATION: ${{ inputs.seconds || 7200 }}
        # Exit code 1 means findings, which the merge judges.
        run: |
          "$EXECUTABLE" fuzz --seed "${GITHUB_RUN_NUMBER}000000000" --shard "$SHARD" \
            --features all --seconds "$DURATION" --out shard || [ $? -eq 1 ]
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard
          overwrite: true
          retention-days: 3

  merge:
    needs: [build, fuzz]
    if: ${{ !cancelled() && needs.build.result == 'success' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      actions: read
    steps:
      - uses: actions/cache/restore@v4
        with:
          path: ${{ env.EXECUTABLE }}
          key: nightly-${{ github.sha }}
          fail-on-cache-miss: true
      - uses: actions/download-artifact@v5
        with:
          pattern: shard-*
          path: shards
      - name: Fetch the last night that left a folder
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          runs=$(gh run list --workflow nightly.yml --branch "$GITHUB_REF_NAME" --status completed \
            --json databaseId,event --jq '.[] | select(.event == "schedule" or .event == "workflow_dispatch") | .databaseId')
          for run in $runs; do
            if gh run download "$run" --name night --dir last-night; then break; fi
          done
      - name: Merge
        run: |
          # A lone artifact is unpacked without a folder of its own.
          mapfile -t shards < <(find shards -maxdepth 2 -name campaign.json -printf '%h\n')
          baseline=()
          if [ -d last-night ]; then baseline=(--baseline last-night); fi
          "$EXECUTABLE" merge "${shards[@]}" --out night "${baseline[@]}"
      - name: Write the job summary
        if: ${{ !cancelled() && hashFiles('night/report.md') != '' }}
        run: cat night/report.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && hashFiles('night/report.md') != '' }}
        with:
          name: night
          path: night
          overwrite: true
