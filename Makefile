# Every target needs only Go and make. Those that run Java use the machine's
# JDK 17, 21 or 25 (choose with JAVA_HOME), and install one if there is none.

export CGO_ENABLED := 0
# Tests leave the user's own cache alone.
export FASTJVM_CACHE := $(CURDIR)/build/cache

WITH_JDK := scripts/with-jdk.sh

GOLANGCI_LINT_VERSION := v2.16.0
TOOL_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/fastjvm
GOLANGCI_LINT := $(TOOL_CACHE)/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint

.PHONY: build build-arm64 dist demo test test-arm64 race fuzz fuzz-engines mutants soak bench vet lint generate clean

build:
	go build -o fastjvm ./cmd/fastjvm

build-arm64:
	GOARCH=arm64 go build -o build/fastjvm-arm64 ./cmd/fastjvm

dist:
	scripts/dist.sh

demo: build
	$(WITH_JDK) javac -d build/examples examples/*.java
	$(WITH_JDK) ./fastjvm -Xmx64m -Xmn8m -Xlog:gc --cpuprofile build/demo.pb.gz -cp build/examples VarianceKeepRows 4000
	go tool pprof -top -nodecount=10 build/demo.pb.gz

# The tests of JNI build small libraries in C.
test:
	scripts/cc.sh
	$(WITH_JDK) go test ./...

# Runs programs on an arm64 build under qemu-user, which does not reorder memory accesses as an arm64 processor may.
# It needs Debian's qemu-user and gcc-aarch64-linux-gnu, with libc6-dev-arm64-cross.
ARM64_PROGRAMS ?= core/Core|compiled/|native/|recent/Foreign
ARM64_SETTINGS ?= hot|baseline
ARM64_COUNT ?= 10
PAGE_SIZE ?= 65536
test-arm64: build-arm64
	$(WITH_JDK) go test ./e2e -count 1 -run 'TestArm64///($(ARM64_SETTINGS))' -arm64 '$(ARM64_PROGRAMS)' -page-size $(PAGE_SIZE)
	$(MAKE) fuzz-engines SEED=1 COUNT=$(ARM64_COUNT) SETTINGS='tiered-.*' FASTJVM=scripts/emulated.sh

# Runs the tests under Go's race detector, which needs a C compiler. GOFLAGS reaches the launcher that they build too.
# The first line is what users of the Go API run; elsewhere checkptr would refuse addresses kept in the VM's own memory.
RACE_PROGRAMS := Outcomes|StoppedThreads|ThreadStates|ThreadBeans|Delegation|Sockets|VirtualCrowds
RACE_FLAGS := GOFLAGS='$(shell go env GOFLAGS) -race -gcflags=all=-d=checkptr=0'
race: export CGO_ENABLED := 1
race: export GORACE := halt_on_error=1 atexit_sleep_ms=0
race:
	$(WITH_JDK) go test -race . -run 'Example|TestCallsComeFrom|TestEndingsRace'
	$(RACE_FLAGS) $(WITH_JDK) go test -timeout 0 ./... -skip 'TestPrograms///(naive|threaded|stress|hot|baseline)'
	$(RACE_FLAGS) $(WITH_JDK) go test ./e2e -run 'TestSoak|TestPrograms//^($(RACE_PROGRAMS))$$/(naive|threaded)' -soak 20s

# Compares the engines with OpenJDK on COUNT random programs, whose seeds start at SEED.
# SETTINGS is a regular expression that picks among the settings of fastjvm, and FASTJVM names an executable that is already built.
SEED ?= $(shell date +%s)
COUNT ?= 200
fuzz-engines:
	$(WITH_JDK) go test ./internal/randomjava -v -count 1 -timeout 0 -run TestEngines -seed $(SEED) -programs $(COUNT) \
		-settings '$(SETTINGS)' -fastjvm '$(abspath $(FASTJVM))'

# Runs 32 busy threads in a small heap under every profiler, and checks their checksum and that memory stays flat.
# Then it runs them in concurrent cycles, whose marks are checked.
SOAK ?= 20m
soak:
	$(WITH_JDK) go test ./e2e -v -count 1 -timeout 0 -run TestSoak -soak $(SOAK)

# Compares fastjvm with OpenJDK on class files in which one byte is changed. JARS adds to the tests' own classes.
MUTANTS ?= 10000
JARS ?= $(wildcard $(addprefix /usr/share/java/,ant.jar clojure.jar h2.jar jackson-core.jar js.jar junit4.jar jython.jar))
mutants:
	$(WITH_JDK) go test ./e2e -v -count 1 -run TestMutants -mutants $(MUTANTS) -mutant-seed $(SEED) -mutant-jars "$(JARS)"

# Runs each fuzz target for FUZZTIME. An input that fails is saved under its package's testdata/fuzz, and is a test from then on.
FUZZTIME ?= 10m
FUZZ_TARGETS ?= loader/format:ClassFile loader/jimage:Image internal/zlib:Inflater cmd/fastjvm:ArgumentFile \
	cmd/fastjvm:LogOption gc/gclog:Log gc/gcsim:Script e2e:VerifyThenRun internal/boot:Cache
fuzz:
	for target in $(FUZZ_TARGETS); do \
		$(WITH_JDK) go test ./$${target%:*} -run '^$$' -fuzz "^Fuzz$${target#*:}$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x || exit; \
	done

bench:
	$(WITH_JDK) go run ./bench

vet:
	GOARCH=amd64 go vet ./...
	GOARCH=arm64 go vet ./...

lint: $(GOLANGCI_LINT)
	"$(GOLANGCI_LINT)" run ./...

$(GOLANGCI_LINT):
	GOBIN="$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)

generate:
	go generate ./...

clean:
	rm -rf fastjvm build dist
