name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch: # Builds and checks the installers without releasing them.

permissions:
  contents: read

jobs:
  # Each system goes from its tests to the release on its own, so that one's failure holds back no other.
  system:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux build needs at least the C library that it was made with, so it is made in an old Ubuntu.
          - { runner: ubuntu-24.04, container: "ubuntu:22.04" }
          - { runner: windows-2022, container: "" }
          - { runner: macos-15, container: "" }
          - { runner: macos-15-intel, container: "" }
    name: ${{ matrix.runner }}
    permissions:
      contents: write # Only the job that attaches the installers keeps this.
    uses: ./.github/workflows/system.yml
    with:
      runner: ${{ matrix.runner }}
      container: ${{ matrix.container }}
    secrets: inherit
