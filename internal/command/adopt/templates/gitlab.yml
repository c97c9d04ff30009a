# The pre-merge check of owners. To split it into shards, set `parallel`.
owners-gate:
  stage: test
  image: golang:1.26-trixie
[[- if gt .Shards 1]]
  parallel: [[.Shards]]
[[- end]]
[[- if not .NeedsRules]]
  # With no rules, it runs in the same pipelines as the project's other jobs.
[[- else]]
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    # Code Quality compares a merge request with this branch's report.
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
[[- end]]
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
    - go install -trimpath "github.com/owners/owners/cmd/owners@$OWNERS_VERSION"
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

# Give OWNERS_TOKEN the environment scope owners-comment, so that no other job sees it.
owners-comment:
  stage: test
  image: golang:1.26-trixie
  needs: [{job: owners-gate, optional: true}]
[[- if not .NeedsRules]]
  when: always
[[- else]]
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
      when: always
[[- end]]
  allow_failure: true
  environment: {name: owners-comment, action: prepare}
  variables:
    GIT_DEPTH: "1"
    OWNERS_VERSION: [[.Version]]
  before_script: [] # the project's default could run code of the change
  after_script: []
  script:
    - if [ -z "$OWNERS_TOKEN" ]; then echo "Set OWNERS_TOKEN to get a comment."; exit 0; fi
    - if [ -z "$CI_MERGE_REQUEST_IID$CI_OPEN_MERGE_REQUESTS" ]; then exit 0; fi
    - go install -trimpath "github.com/owners/owners/cmd/owners@$OWNERS_VERSION"
    - owners comment owners-result-*.json
