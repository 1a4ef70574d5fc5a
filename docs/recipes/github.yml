name: Patchwalk
on: pull_request
permissions:
  contents: read
jobs:
  check:
    # Leave this line out to check every pull request.
    if: contains(fromJSON('["renovate[bot]", "dependabot[bot]"]'), github.event.pull_request.user.login)
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      # Only the host can allow this, and a job's own container would start before any step.
      - name: Allow user namespaces
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Check
        env:
          PACKAGE: ${{ vars.PATCHWALK_DEB_URL }}
          CHECK: |
            apt-get update
            apt-get install --yes curl git npm
            curl --fail --location --output /tmp/patchwalk.deb "$PACKAGE"
            apt-get install --yes /tmp/patchwalk.deb
            git config --global --add safe.directory "$PWD"
            patchwalk check --git "origin/$GITHUB_BASE_REF...HEAD" --build 'npm ci && npm run build' --dir dist --require tasks
        run: >
          docker run --rm --init --volume "$PWD:/project" --workdir /project --env PACKAGE --env GITHUB_BASE_REF
          --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined
          debian:trixie sh -e -c "$CHECK"
      - if: always() && hashFiles('patchwalk-out/summary.md') != ''
        run: cat patchwalk-out/summary.md >> "$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: patchwalk
          path: patchwalk-out
