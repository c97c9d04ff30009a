GOLANGCI_LINT := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

.PHONY: build demo test lint mutation bench dist

build:
	CGO_ENABLED=0 go build -o bin/owners ./cmd/owners

demo: build
	@scripts/need.sh g++ clang
	bin/owners demo

# A test that lacks a program fails here, where `go test` alone would skip it.
test:
	@scripts/need.sh git g++ clang libgtest-dev libthrust-dev nlohmann-json3-dev python3-numpy chromium gdb nginx-light
	OWNERS_TEST_NO_SKIP=1 go test -timeout 14m ./...

lint:
	go vet ./...
	go run $(GOLANGCI_LINT) run ./...
	scripts/lint-ci.sh

bench:
	@scripts/need.sh git g++ clang oclgrind
	go test -run '^$$' -bench . -benchtime 3x -p 1 -timeout 30m ./...

mutation:
	@scripts/need.sh git g++ clang
	go test -tags mutation -run Mutants -timeout 60m -v ./cmd/owners

dist:
	scripts/dist.sh
