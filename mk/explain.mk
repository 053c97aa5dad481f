# The measurements behind docs/postmortem.md.

EPISODES ?= 20000000

.PHONY: bench-explain bench-cascades

bench-explain: $(BUILD)/faultline
	$(PYTHON) -B bench/explain.py $(BUILD)/faultline

bench-cascades: $(BUILD)/bench/cascades
	@rm -f $<.db
	$< $(EPISODES) $<.db
	@rm -f $<.db

$(BUILD)/bench/cascades: $(BUILD)/obj/bench/cascades.o $(LIBRARY_OBJECTS)
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ $(LIBRARIES)
