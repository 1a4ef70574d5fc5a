# It needs a runner whose config.toml has privileged = true.
patchwalk:
  image: debian:trixie
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: 0
  script:
    - apt-get update
    - apt-get install --yes curl git npm
    - curl --fail --location --output /tmp/patchwalk.deb "$PATCHWALK_DEB_URL"
    - apt-get install --yes /tmp/patchwalk.deb
    - patchwalk check --git "$CI_MERGE_REQUEST_DIFF_BASE_SHA..HEAD" --build 'npm ci && npm run build' --dir dist --require tasks
  artifacts:
    when: always
    paths: [patchwalk-out]
    reports:
      junit: patchwalk-out/junit.xml
