name: Patchwalk
on: pull_request
permissions:
  contents: read
jobs:
  check:
    # Leave this line out to check every pull request.
    if: contains(fromJSON('["renovate[bot]", "dependabot[bot]"]'), github.event.pull_request.user.login)
    runs-on: ubuntu-latest
    container:
      image: debian:trixie
      options: --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined
    steps:
      - name: Install
        env:
          PACKAGE: ${{ vars.PATCHWALK_DEB_URL }}
        run: |
          apt-get update && apt-get install --yes curl git npm
          curl --fail --location --output patchwalk.deb "$PACKAGE" && apt-get install --yes ./patchwalk.deb
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - name: Check
        run: |
          git config --global --add safe.directory "$PWD"
          patchwalk check --git "origin/$GITHUB_BASE_REF...HEAD" --build 'npm ci && npm run build' --dir dist
      - if: always()
        run: cat patchwalk-out/summary.md >> "$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: patchwalk
          path: patchwalk-out
