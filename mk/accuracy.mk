# The measurements behind docs/methods.md. Another SEED gives other simulations.

SEED ?= 501

.PHONY: bench-accuracy

bench-accuracy: $(BUILD)/faultline
	@$(BENCH_ENV) $(PYTHON) -B bench/accuracy.py --seed $(SEED)
