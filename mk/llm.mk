# `make test-llm` runs the LLM agent against llama.cpp on loopback, with a very small model. On first use it
# installs llama.cpp from conda-forge (unless LLAMA_SERVER names one) and downloads the model.

LLM_TOOLS ?= $(BUILD)/llm
LLM_MODEL := HuggingFaceTB/SmolLM2-135M-Instruct
LLAMA_SERVER ?= $(LLM_TOOLS)/llama.cpp/bin/llama-server
CONDA ?= $(firstword $(shell command -v micromamba mamba conda) micromamba)

.PHONY: test-llm

test-llm: $(BUILD)/faultline $(LLAMA_SERVER) $(LLM_TOOLS)/model.gguf
	@scripts/deps.sh install test
	FAULTLINE=$(abspath $<) LLAMA_SERVER=$(abspath $(LLAMA_SERVER)) LLM_GGUF=$(abspath $(LLM_TOOLS)/model.gguf) \
		PYTHONPATH=tests/cli nice $(PYTHON) -B -m pytest -q -s tests/llm

$(LLM_TOOLS)/llama.cpp/bin/llama-server:
	$(CONDA) create -y -q -p $(abspath $(LLM_TOOLS))/llama.cpp -c conda-forge 'llama.cpp=*=cpu*'

$(LLM_TOOLS)/model.gguf: scripts/smollm_to_gguf.py
	@scripts/deps.sh install venv
	$(PYTHON) -m venv $(LLM_TOOLS)/venv
	$(LLM_TOOLS)/venv/bin/pip install -q gguf huggingface_hub safetensors
	$(LLM_TOOLS)/venv/bin/python $< $(LLM_MODEL) $@
