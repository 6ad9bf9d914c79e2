# Validates every change, judges a pull request's speed against its base, and publishes the history of main.
# Copy this file to .github/workflows/. docs/ci.md explains each job.
name: performance

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  BENCHMARK_FILTER: ^NEON/(GEMM|ConvolutionLayer)/
  REPORT: build/venv/bin/arm_compute_report

defaults:
  run:
    shell: bash

jobs:
  validate:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - name: Build
        run: scripts/setup build && cmake --preset release && cmake --build --preset release
      - name: Validate one shard
        run: >-
          build/release/bin/arm_compute_validation --require=CL,GC
          --shard=${{ matrix.shard }}/${{ strategy.job-total }} --json-file=shard-${{ matrix.shard }}.json
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json
          overwrite: true

  report:
    needs: validate
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
          path: shards
      - name: Merge the shards, and fail if one is missing
        run: |
          python3 -m venv build/venv && build/venv/bin/pip install ./reports
          "$REPORT" merge shards --output report/validation.json
          "$REPORT" html report/validation.json --output report
      - uses: actions/upload-artifact@v4
        with:
          name: report
          path: report
          overwrite: true

  # Both builds run on one machine, so it does not matter which machine the job gets.
  ab:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
      - name: Build both commits
        run: |
          for tree in base .; do
            (cd "$tree" && scripts/setup build && cmake --preset release && cmake --build --preset release)
          done
      - name: Compare
        run: >-
          "$REPORT" ab {base,.}/build/release/bin/arm_compute_benchmark --markdown verdict.md
          -- --filter="$BENCHMARK_FILTER"
      - name: Show the verdict
        if: ${{ !cancelled() && hashFiles('verdict.md') != '' }}
        run: cat verdict.md >> "$GITHUB_STEP_SUMMARY"

  history:
    if: github.event_name == 'push'
    needs: validate
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - name: Build
        run: scripts/setup build && cmake --preset release && cmake --build --preset release
      - name: Benchmark three times
        run: |
          mkdir logs
          for run in 1 2 3; do
            build/release/bin/arm_compute_benchmark --filter="$BENCHMARK_FILTER" --json-file="logs/$run.json"
          done
      - name: Add the runs to the store
        run: |
          git config user.name "$GITHUB_ACTOR"
          git config user.email "$GITHUB_ACTOR_ID+$GITHUB_ACTOR@users.noreply.github.com"
          if git ls-remote --exit-code origin benchmark-history; then
            git fetch origin benchmark-history && git worktree add --detach store FETCH_HEAD
          else
            git worktree add --detach store && git -C store switch --orphan benchmark-history
          fi
          "$REPORT" history add store logs --commit "$GITHUB_SHA" --date "$(git log -1 --format=%cI)"
          cd store && git add . && git commit -m "Add timings of $GITHUB_SHA"
          # Each run is a file of its own, so a push that loses a race rebases without conflict.
          git push origin HEAD:refs/heads/benchmark-history ||
            { git pull --rebase origin benchmark-history && git push origin HEAD:refs/heads/benchmark-history; }
      - name: Draw the dashboard
        run: >-
          "$REPORT" history render store --output site
          --compare-url "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/compare"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  publish:
    needs: history
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
