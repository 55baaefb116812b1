# A tag such as v0.1.0 drafts a release with one archive for each platform.
name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  build:
    strategy:
      matrix:
        include:
          # The oldest image, so that the binary also runs with an older glibc.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, rustflags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    env:
      NAME: vsp-${{ github.ref_name }}-${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.rustflags }}
      AWS_LC_SYS_PREBUILT_NASM: 1
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: cargo +stable build --release --locked
      - name: Try the binary
        run: |
          test "$(target/release/vsp --version)" = "vsp ${GITHUB_REF_NAME#v}"
          target/release/vsp --sandbox edit PROG ZDEMO_HELLO --old Hello, --new Welcome,
          target/release/vsp --sandbox undo
      - name: Pack
        run: |
          mkdir "$NAME" dist
          cp -R README.md CHANGELOG.md LICENSE config.example.toml completions docs man "$NAME"
          if [[ $RUNNER_OS == Windows ]]; then
            cp target/release/vsp.exe "$NAME"
            7z a "dist/$NAME.zip" "$NAME"
          else
            cp target/release/vsp "$NAME"
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          (cd dist && sha256sum vsp-* > SHA256SUMS)
          awk -v version="${GITHUB_REF_NAME#v}" '/^## / { wanted = $2 == version; next } wanted' CHANGELOG.md > notes.md
          test -s notes.md
          gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --notes-file notes.md
