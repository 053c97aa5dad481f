# `make test` injects each kind of fault a few times. `make test-crash` does it at length: 200 kills at random
# moments and 200 inside writes, 20 full disks of each kind, and failing reads, writes and allocations.

.PHONY: test-crash

test-crash:
	@scripts/deps.sh install build test
	@+CRASH_TEST=long $(SUBMAKE) test-cli PYTEST_ARGS=tests/cli/test_crash.py
