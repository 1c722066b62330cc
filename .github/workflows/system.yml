name: One system

on:
  workflow_call:
    inputs:
      runner:
        type: string
        required: true
      container:
        description: The image to build in, if not on the runner itself.
        type: string
        required: true

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  PYTHON: "3.12"
  PYTHONUTF8: "1"

jobs:
  test:
    runs-on: ${{ inputs.runner }}
    timeout-minutes: 60
    steps:
      - run: git config --global core.autocrlf false # Tests compare files byte for byte.
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ env.PYTHON }}
      - run: python dev test

  build:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    needs: test
    runs-on: ${{ inputs.runner }}
    container: ${{ inputs.container }}
    timeout-minutes: 60
    env:
      SIGN_MACOS: ${{ secrets.MACOS_CERTIFICATE != '' }}
    steps:
      - name: Ready the container for Python
        if: inputs.container != ''
        run: |
          export DEBIAN_FRONTEND=noninteractive
          apt-get -qq update
          apt-get -qq -y install --no-install-recommends ca-certificates libexpat1 libreadline8 libsqlite3-0 lsb-release
          # The Pythons that the runner has ready need its newer C library. With an empty cache, one for this is fetched.
          echo "AGENT_TOOLSDIRECTORY=/opt/container-tools" >>"$GITHUB_ENV"
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ env.PYTHON }}

      - name: Match the tag to the version
        if: github.ref_type == 'tag'
        run: python -c "import app, os; assert os.environ['GITHUB_REF_NAME'] == 'v' + app.__version__, app.__version__"

      - name: Install NSIS and the signing tool
        if: runner.os == 'Windows'
        env:
          SETUP: ${{ secrets.WINDOWS_SIGN_SETUP }}
        run: |
          choco upgrade nsis --yes --no-progress
          bash -euo pipefail -c "$SETUP"

      - name: Unpack the Mac certificate
        if: runner.os == 'macOS' && env.SIGN_MACOS == 'true'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
        run: |
          keychain=$RUNNER_TEMP/signing.keychain-db
          key=$(uuidgen)
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/certificate.p12"
          security create-keychain -p "$key" "$keychain"
          security set-keychain-settings -t 7200 "$keychain"
          security unlock-keychain -p "$key" "$keychain"
          security import "$RUNNER_TEMP/certificate.p12" -k "$keychain" -P "$PASSWORD" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -k "$key" "$keychain" >/dev/null
          security list-keychains -d user -s "$keychain"
          identity=$(security find-identity -v -p codesigning "$keychain" | grep -m1 -oE '[0-9A-F]{40}')
          echo "MACOS_SIGNING_IDENTITY=$identity" >>"$GITHUB_ENV"

      - run: python dev package
        env:
          WINDOWS_SIGN_COMMAND: ${{ runner.os == 'Windows' && secrets.WINDOWS_SIGN_COMMAND || '' }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
          APPLE_APP_PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}

      - uses: actions/upload-artifact@v7
        with:
          name: installer-${{ inputs.runner }}
          path: dist/
          if-no-files-found: error

  # The installer is tried on a machine that has never seen the build.
  verify:
    needs: build
    runs-on: ${{ inputs.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ env.PYTHON }}
      - uses: actions/download-artifact@v8
        with:
          name: installer-${{ inputs.runner }}
          path: dist
      - name: Fetch the release before this one, if it has this system's installer
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          others='map(select(.tagName != env.GITHUB_REF_NAME))[0].tagName // empty'
          tag=$(gh release list --exclude-drafts --exclude-pre-releases --json tagName --jq "$others")
          [ -n "$tag" ] || exit 0
          case "$RUNNER_OS-$RUNNER_ARCH" in
            Linux-*) ending=.deb ;;
            Windows-*) ending=Setup.exe ;;
            macOS-ARM64) ending=Apple-Silicon.dmg ;;
            *) ending=Intel.dmg ;;
          esac
          gh release download "$tag" --dir earlier || echo "::warning::Nothing of $tag could be fetched."
          if compgen -G "earlier/*$ending"; then echo "EARLIER=earlier" >>"$GITHUB_ENV"; fi
      - name: Install NSIS, to make up an older version
        if: runner.os == 'Windows' && env.EARLIER == ''
        run: choco upgrade nsis --yes --no-progress
      - run: python dev package --no-build --verify ${EARLIER:+--upgrade-from "$EARLIER"}
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: screenshots-${{ inputs.runner }}
          path: build/*/screenshots/

  release:
    if: github.ref_type == 'tag'
    needs: verify
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: installer-${{ inputs.runner }}
      - run: sha256sum --check ./*.sha256
      - name: Attach the installer to the release
        run: |
          # Whichever system is ready first makes the release. For the others this fails, and the release is there.
          gh release create "$GITHUB_REF_NAME" --verify-tag --title "Basetown ${GITHUB_REF_NAME#v}" --generate-notes ||
            gh release view "$GITHUB_REF_NAME"
          gh release upload "$GITHUB_REF_NAME" ./* --clobber
