# Memory hardware (EDAC, APEI, poisoned pages) and memory exhaustion. Machine checks are in 21-cpu.yaml.
subsystem: memory
rules:
  - name: memory_ecc_uncorrectable
    severity: critical
    description: Main memory had an uncorrectable ECC error.
    patterns:
      - '\bEDAC\b.*(?:\b[1-9]\d* UE\b|: UE )'
      - '(?:Uncorrect(?:able|ed)|multi-?bit|double.bit) (?:ECC|memory|DIMM|DRAM)\b|(?<!Non)FatalUefiMcaMemoryError'
      - 'error_type: \d+, (?:multi-symbol|scrub uncorrected)|\b[1-9]\d* Uncorrected errors?:.*(?:mc:|DIMM)'
      - '\bDIMM\w*.{0,60}\buncorrectable|\buncorrectable error.{0,60}\bDIMM|\bMemory\b[^|]*\| Parity'
    unless: ['\bGPU|CUDA|NVRM|amdgpu|\bnand\b']
    examples:
      - 'kernel: EDAC MC1: 1 UE memory read error on CPU_SrcID#0_MC#1_Chan#2_DIMM#0 (channel:2 slot:0 page:0x1a2b3 offset:0x40)'
      - 'Memory DIMM_B2 | Uncorrectable ECC | Asserted'
      - 'rasdaemon[900]: mc_event: 1 Uncorrected error: on DIMM_A1 (mc: 0 location: 1:0)'
      - 'bmc: Uncorrectable error on DIMM_A1'
  - name: memory_error_threshold
    severity: error
    description: Corrected memory errors passed a limit; further ones may go unlogged.
    patterns:
      - 'Correctable (?:ECC|memory error) (?:logging )?(?:limit|disabled|threshold|rate)|Corrected (?:memory )?errors (?:on page .*|at .*)?exceed'
    examples: ['Memory DIMM_B2 | Correctable ECC logging limit reached | Asserted']
  - name: memory_ecc_correctable
    severity: warning
    gap: 300
    description: Main memory had an ECC error that was corrected.
    patterns:
      - '\bEDAC\b.*(?:\b[1-9]\d* CE\b|: CE )'
      - '\b(?:Correct(?:able|ed)|single.bit) (?:ECC|memory|DIMM|DRAM)\b|CorrectableUefiMcaMemoryError'
      - '\b[1-9]\d* Corrected errors?:.*(?:mc:|DIMM)'
      - '\bDIMM\w*.{0,60}\bcorrectable|\bcorrectable error.{0,60}\bDIMM'
    unless: ['\bGPU|CUDA|NVRM|amdgpu|error_type: ']
    examples:
      - 'kernel: EDAC MC0: 3 CE on mc#0csrow#2channel#5 (csrow:2 channel:5 page:0x7a0c1 offset:0x9c0 grain:64 syndrome:0x20)'
      - 'Memory DIMM_A1 | Correctable ECC | Asserted'
      - 'rasdaemon[900]: mc_event: 2 Corrected errors: on DIMM_A1 (mc: 0 location: 1:0)'
      - 'bmc: Correctable error on DIMM_A1'
  - name: memory_firmware_error
    severity: warning
    description: The firmware reported a memory error, in an APEI record.
    patterns: ['section_type: memory error']
    continuations:
      - '\[Hardware Error\]:\s+(?:physical_address|node: ?\d|error_type: \d+, (?:single|multi|scrub|unknown)|DIMM location|error_status: )'
    examples:
      - 'kernel: {2}[Hardware Error]:   section_type: memory error'
      - 'kernel: {2}[Hardware Error]:   error_type: 2, single-bit ECC'
  - name: memory_controller_detail
    severity: warning
    description: Further lines of a machine check that a memory controller raised.
    continuations:
      - 'HANDLING MCE MEMORY ERROR|\bEDAC \w+ MC\d+: (?:CPU \d+: Machine Check|TSC|ADDR|MISC|PROCESSOR|PPIN)'
      - 'Unified Memory Controller (?:Ext|Error)|DRAM ECC error|MEMORY CONTROLLER \w+_ERR|Transaction: Memory \w+ error'
    examples:
      - 'kernel: EDAC skx MC2: HANDLING MCE MEMORY ERROR'
      - 'kernel: [Hardware Error]: Unified Memory Controller Ext. Error Code: 0, DRAM ECC error.'
  - name: memory_corruption_kill
    severity: critical
    description: A process touched poisoned memory, and got SIGBUS.
    patterns: ['due to hardware memory corruption|Uncorrected hardware memory error in user-access']
    examples: ['kernel: Memory failure: 0x3c1f20: Sending SIGBUS to solver:8812 due to hardware memory corruption']
  - name: memory_page_poisoned
    severity: error
    description: The kernel took a page with an uncorrectable error out of use.
    patterns: ['Memory failure: |\bMCE 0x[0-9a-f]+: .*recovery']
    examples: ['kernel: Memory failure: 0x3c1f20: recovery action for dirty LRU page: Recovered']
  - name: memory_page_offlined
    severity: warning
    description: A page with repeated corrected errors was moved and taken out of use.
    patterns: ['soft[ _]offlin(?:e|ing)\b.*(?:0x|page)|Offlining page [0-9a-f]|Result of offlining page']
    examples: ['kernel: soft offline: 0x51a2c0: invalidated']
  - name: memory_dimm_disabled
    severity: error
    description: A memory module is missing, disabled or failed its training.
    patterns: ['Memory Device Disabled|UefiMissingMemoryError|\bDIMM\b.{0,40}(?:disabled|mapped out|training (?:fail|error))']
    examples: ['CrayUefi.1.0.NonFatalUefiMissingMemoryError: A memory module was not found.']
  - name: oom_killer_invoked
    severity: error
    description: Memory ran out; the line names the process that asked for more, not the victim.
    patterns: ['invoked oom-killer']
    examples: ['kernel: solver invoked oom-killer: gfp_mask=0x140cca(GFP_HIGHUSER_MOVABLE), order=0, oom_score_adj=0']
  - name: oom_kill_cgroup
    severity: error
    description: A process was killed for passing its cgroup's memory limit; the node itself had memory.
    patterns: ['Memory cgroup out of memory']
    examples: ['kernel: Memory cgroup out of memory: Killed process 5521 (solver) total-vm:9120044kB, anon-rss:8100200kB']
  - name: oom_kill
    severity: error
    description: The node ran out of memory, and a process was killed.
    patterns:
      - 'Out of memory(?: \(\w+\))?: Kill(?:ed)? process|killed by the OOM killer|due to memory (?:pressure|used)'
    continuations:
      - 'oom-kill:constraint=|oom_reaper: |%{start}Killed process \d+|Tasks state \(memory values|Tasks in \S+ are going to be killed|killed as a result of limit of'
    examples:
      - 'kernel: Out of memory: Killed process 5521 (solver) total-vm:612004400kB, anon-rss:501002000kB'
      - 'kernel: oom-kill:constraint=CONSTRAINT_NONE,nodemask=(null),task=solver,pid=5521,uid=1000'
  - name: memory_state_dump
    severity: info
    description: The kernel's account of memory, printed after an OOM or a failed allocation.
    continuations:
      - 'Mem-Info:|\bactive_anon:\d|\bactive_file:\d|\bunevictable:\d|slab_reclaimable:\d|\bmapped:\d+ shmem:|free_pcp:\d|kernel_misc_reclaimable:|sec_pagetables:|lowmem_reserve\[\]'
      - '\d\*4kB |hugepages_total=|total pagecache pages|pages in swap cache|Swap cache stats|Free swap += |Total swap = |\d pages (?:RAM|HighMem|reserved|hwpoisoned|cma reserved)'
      - '\[ *pid *\] +uid +tgid|(?:memory|swap|kmem): usage \d+kB, limit|Memory cgroup stats for'
      # A row of the task table. Its wide columns give the prefilter a literal.
      - '\d\] +\d+ +\d+ +\d+ +\d+ +(?:\d+ +)+\d+        +-?\d+ \S'
    examples:
      - 'kernel: Mem-Info:'
      - 'kernel: 20311 total pagecache pages'
      - 'kernel: [  pid  ]   uid  tgid total_vm      rss pgtables_bytes swapents oom_score_adj name'
      - 'kernel: [   5521]  1000  5521 15300110 12525050 100700160        0             0 solver'
  - name: page_allocation_failure
    severity: warning
    description: The kernel could not allocate memory, from shortage or fragmentation.
    patterns: ['page allocation (?:failure|stalls)|SLUB: Unable to allocate memory|vmalloc(?: error: size|: allocation failure)|vmap allocation for size']
    examples: ['kernel: kworker/u256:2: page allocation failure: order:5, mode:0x40cc0(GFP_KERNEL|__GFP_COMP)']
  - name: memory_corruption_detected
    severity: error
    description: Memory holds other data than was written to it.
    patterns:
      - 'Corrupted low memory at|Memory corruption detected|HardwareCorrupted: +[1-9]|Post Package Repair|self-heal\w* .*DIMM'
    examples:
      - 'kernel: Corrupted low memory at ffff880000001000 (1000 phys) = 00000100'
