# Speed benchmarks; docs/performance.md has their figures. Run them on a quiet machine.

LINES ?= 100000000
BENCH_ENV = FAULTLINE=$(abspath $(BUILD)/faultline) OPENBLAS_NUM_THREADS=1

.PHONY: bench bench-scale

bench: peers
	@scripts/deps.sh install bench
	@+$(SUBMAKE) all
	@for script in bench/*_speed.py; do $(BENCH_ENV) $(PEER_PYTHON) $$script || exit 1; done

bench-scale:
	@scripts/deps.sh install build bench
	@+$(SUBMAKE) all
	@$(BENCH_ENV) $(PYTHON) -B bench/scale.py --lines $(LINES)
