# The pre-merge check of owners. To split it into shards, set `parallel`.
owners-gate:
  stage: test
  image: golang:1.26-trixie
[[- if gt .Shards 1]]
  parallel: [[.Shards]]
[[- end]]
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0" # the gate needs the merge base
[[- if .Submodules]]
    GIT_SUBMODULE_STRATEGY: recursive
[[- end]]
    OWNERS_CACHE: $CI_PROJECT_DIR/.owners-cache
    OWNERS_PACKAGES: "[[.Packages]]"
    OWNERS_SETUP: "[[.Setup]]"
    OWNERS_VERSION: [[.Version]]
  cache:
    key: $CI_JOB_NAME_SLUG-$CI_COMMIT_REF_SLUG # a change can edit this job, so branches share none
    paths: [.owners-cache]
    when: always
  before_script:
    - if [ -n "$OWNERS_PACKAGES" ]; then apt-get update -qq && apt-get install -y -qq --no-install-recommends $OWNERS_PACKAGES; fi
    - sh -c "$OWNERS_SETUP"
    - go install "github.com/owners/owners/cmd/owners@$OWNERS_VERSION"
  script:
    - >-
      owners gate --shard "${CI_NODE_INDEX:-1}/${CI_NODE_TOTAL:-1}" --format text
      --format gitlab --output owners-quality.json
      --format junit --output owners-junit.xml
      --format json --output "owners-result-${CI_NODE_INDEX:-1}.json"
  artifacts:
    when: always
    paths: [owners-result-*.json]
    reports:
      codequality: owners-quality.json
      junit: owners-junit.xml
