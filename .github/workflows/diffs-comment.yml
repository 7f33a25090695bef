# Keeps one comment on the pull request up to date. Its token writes, so it runs only the default
# branch's script, and takes nothing from the pull request but the text of the summary.
name: Diffs comment

on:
  workflow_run:
    workflows: [Diffs]
    types: [completed]

permissions: {}

concurrency:
  group: diffs-comment-${{ github.event.workflow_run.head_repository.full_name }}-${{ github.event.workflow_run.head_branch }}

jobs:
  comment:
    if: >-
      github.event.workflow_run.event == 'pull_request' &&
      contains(fromJSON('["success", "failure"]'), github.event.workflow_run.conclusion)
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      actions: read
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v5
        with:
          sparse-checkout: scripts
          persist-credentials: false
      # Outside the checkout, so that the artifact cannot replace the script.
      - uses: actions/download-artifact@v5
        with:
          name: diffs
          path: ${{ runner.temp }}/diffs
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      - name: Comment
        env:
          GH_TOKEN: ${{ github.token }}
          COMMIT: ${{ github.event.workflow_run.head_sha }}
          URL: ${{ github.event.workflow_run.html_url }}
        run: scripts/pull-request comment "$RUNNER_TEMP/diffs/summary.md" "$GITHUB_REPOSITORY" "$COMMIT" "$URL"
