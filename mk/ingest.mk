# GCC pairs the two words of an fl_text into one vector load, which then stalls behind the two stores that
# made it. Code that runs for every line is faster without that, and without the PLT's extra jump.
$(addprefix $(BUILD)/obj/,core/%.o parsers/%.o taxonomy/%.o store/%.o src/ingest/%.o): \
	COMPILE += -fno-tree-slp-vectorize -fno-plt
