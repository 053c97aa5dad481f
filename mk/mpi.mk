# build/faultline-mpi is the same program with src/ranks/mpi.c in place of src/ranks/single.c.

MPICC ?= mpicc

.PHONY: mpi mpi-present

mpi: $(BUILD)/faultline-mpi

mpi-present:
	@command -v $(MPICC) >/dev/null || { echo "Missing: $(MPICC). Run 'make deps', or load an MPI module." >&2; exit 1; }

$(BUILD)/obj/src/ranks/mpi.o $(BUILD)/faultline-mpi: private override CC := $(MPICC)
$(BUILD)/obj/src/ranks/mpi.o: | mpi-present

$(BUILD)/faultline-mpi: $(PROGRAM_OBJECTS:%/ranks/single.o=%/ranks/mpi.o) $(LIBRARY_OBJECTS)
	@echo "link $@"
	@$(LINK) -o $@ $^ $(LIBRARIES)
