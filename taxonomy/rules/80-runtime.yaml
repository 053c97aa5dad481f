# What applications and their libraries print.
subsystem: runtime
rules:
  - name: fabric_resources_exhausted
    severity: error
    description: libfabric ran out of match entries or buffers; a matter of tuning, not hardware.
    patterns: ['LE resources not recovered|LE exhaustion|Flow control (?:EQ|request list) full|Cassini Event Queue overflow']
    examples: ['libfabric:4410:cxi:core:cxip_ux_onload_cb():2259<warn> LE resources not recovered during flow control.']
  - name: fabric_send_failed
    severity: error
    description: libfabric could not deliver a message.
    patterns:
      - '\bUNDELIVERABLE\b|Request dest_addr: |PTLTE_NOT_FOUND|OFI \w+(?: \w+)? failed'
      - '\bfi_\w+(?:\(\))? (?:failed|returned -)|libfabric:.*<warn>|\bPSM2?(?:_EP_\w+| error| returned unhandled)|ibv_\w+(?:\(\))? failed'
    examples:
      - 'libfabric:4410:cxi:ep_data:report_send_completion():4361<warn> cn0012: Request dest_addr: 12 caddr.nic: 0X1400 error: 5 (UNDELIVERABLE)'
      - 'solver: fi_cq_read failed: Input/output error'
  - name: collective_timeout
    severity: error
    description: A collective operation timed out, because some rank hung or died.
    patterns: ['collective operation timeout|NCCL watchdog.*(?:stuck|hang|terminated)|Timed out (?:initializing process group|waiting \d+ms for (?:send|recv))|RendezvousTimeoutError']
    examples: ['[rank3]:[E ProcessGroupNCCL.cpp:563] [Rank 3] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=12, OpType=ALLREDUCE)']
  - name: nccl_peer_error
    severity: error
    description: NCCL or RCCL lost a peer.
    patterns: ['Got completion (?:from peer|with error)|Connection closed by remote peer|remote process exited or there was a network error|ncclRemoteError']
    examples: ['cn0012:811:900 [2] transport/net_ib.cc:1295 NCCL WARN NET/IB : Got completion from peer 10.1.2.7<4410> with error 12']
  - name: nccl_error
    severity: error
    description: NCCL or RCCL reported a local error.
    patterns: ['\b[NR]CCL (?:WARN|error|failure)|nccl(?:System|Internal|UnhandledCuda)Error|ncclInvalid(?:Usage|Argument)|NCCL communicator was aborted']
    examples: ["cn0012:811:900 [2] init.cc:301 NCCL WARN Cuda failure 'unspecified launch failure'"]
  - name: app_gpu_out_of_memory
    severity: error
    description: An application could not allocate GPU memory.
    patterns: ['(?:CUDA|HIP)(?: error:)? out of memory|cudaErrorMemoryAllocation|hipErrorOutOfMemory|CUDA_ERROR_OUT_OF_MEMORY|HSA_STATUS_ERROR_OUT_OF_RESOURCES|OOM when allocating tensor']
    examples: ['torch.OutOfMemoryError: HIP out of memory. Tried to allocate 2.00 GiB.']
  - name: app_gpu_error
    severity: error
    description: A CUDA, HIP or Level Zero call failed.
    patterns:
      - '\b(?:CUDA|HIP|cuDNN|MIOpen)(?: runtime)? (?:error|failure)\b|\b(?-i:(?:cuda|hip)Error[A-Z])|CUDA_ERROR_\w|HSA_STATUS_ERROR|ZE_RESULT_ERROR_|CU(?:BLAS|DNN)_STATUS_(?!SUCCESS)|illegal memory access was|device-side assert'
      - 'no (?:CUDA|ROCm)-capable device|CUDA driver version is insufficient|CUDA (?:initialization|unknown error)|unspecified launch failure|GPU core dump|no kernel image is available'
    unless: ['(?:hip|cuda)Success|no error']
    examples:
      - 'RuntimeError: CUDA error: an illegal memory access was encountered'
      - 'no CUDA-capable device is detected'
  - name: ucx_error
    severity: error
    description: UCX reported a failed transfer or endpoint.
    patterns: ['\bUCX +(?:ERROR|FATAL|WARN)|Transport retry count exceeded|RETRY EXCEEDED ERROR']
    examples: ['[1700000000.120] [cn0012:811:0] ib_mlx5_log.c:177 UCX ERROR Transport retry count exceeded on mlx5_0:1/IB']
  - name: mpi_abort
    severity: error
    description: A rank called MPI_Abort, and so ended the job.
    patterns: ['MPI_ABORT was invoked|application called MPI_Abort']
    examples: ['application called MPI_Abort(MPI_COMM_WORLD, 1) - process 12']
  - name: mpi_error
    severity: error
    description: An MPI call failed.
    patterns:
      - 'MPICH (?:ERROR|Notice) \[Rank|Fatal error in (?:P?MPI|internal_)|An error occurred in MPI_|\bMPI_ERR_\w|MPI_ERRORS_ARE_FATAL'
      - 'not enough slots available|error initializing an OpenFabrics|unable to reach each other|MPI_INIT has failed|No OpenFabrics connection schemes|(?:ORTE|PRTE) (?:was unable|does not know)|\bAbort\(\d+\) on node'
    continuations: ['%{start}P?MPI\w+\(\d+\)\.*: ']
    unless: ['\.\.: .*failed$']
    examples:
      - 'MPICH ERROR [Rank 12] [job id 4410.0] [Fri Mar  7 09:05:01 2025] [cn0012] - Abort(1616271): Fatal error in PMPI_Waitall'
      - 'MPIR_Waitall(911)..........: request 3'
      - 'There are not enough slots available in the system to satisfy the 64 slots'
  - name: mpi_rank_lost
    severity: error
    description: The launcher saw a rank die, or lost its daemon on a node.
    patterns:
      - 'noticed that process rank \d+ with PID \d+ on node %{hosts}'
      - 'BAD TERMINATION OF ONE|has lost communication with a remote daemon|daemon has unexpectedly failed|Primary job +terminated normally, but|exited with non-zero status, thus|rank \d+ died from signal|ChildFailedError'
      - 'APPLICATION TERMINATED WITH|exited on signal \d|\bapid \S+ (?:killed|exit signal)|Application \d+ exit (?:signals|codes)|rank \d+ exited with code [1-9]|\(exitcode: -?[1-9]'
      - 'has exited due to process rank|caused collective abort|Sending process \d+ closing signal|unable to complete a TCP connection'
    examples:
      - 'mpirun noticed that process rank 3 with PID 811 on node cn0012 exited on signal 9 (Killed).'
      - '=   BAD TERMINATION OF ONE OF YOUR APPLICATION PROCESSES'
      - 'cn0012: rank 3 exited with code 1'
      - 'mpirun has exited due to process rank 3 with PID 811'
  - name: pmi_error
    severity: error
    description: The process manager interface failed while a job was starting or stopping.
    patterns: ['PMIX ERROR|\b_?pmi\w*:? ?(?:ERROR|failed)|PMI2?_Init (?:failed|returned)|ORTE_ERROR_LOG|OPAL ERROR']
    examples: ['[cn0012:811] PMIX ERROR: UNREACHABLE in file server/pmix_server.c at line 2198']
  - name: app_crash
    severity: error
    description: A process aborted, or died of a signal.
    patterns:
      - '\(core dumped\)|of user \d+ dumped core|traps: .* trap |terminate called (?:after|without)|double free or corruption|stack smashing detected|forrtl: (?:severe|error)|(?:Program|Process) received signal|Caught signal \d+ \('
      - 'Assertion [`''].*failed'
      - '\b(?:Bus error|Floating[ -]point exception|Illegal instruction)(?::| \(|$)|\bSIG(?:BUS|FPE|ILL|ABRT)\b|Error termination\. Backtrace|Fortran runtime error|(?:free|malloc|realloc|munmap_chunk)\(\): (?:invalid|corrupt)|corrupted (?:double-linked|size vs)|glibc detected|line \d+: +\d+ (?:Killed|Aborted)|AddressSanitizer: |unexpected fatal signal'
      - '\] Signal(?: code)?: \w|\bERROR STOP\b|\bERROR on proc \d|Assertion failed in file|internal ABORT'
      - 'Segmentation fault|\bSIGSEGV\b'
    unless:
      - 'bad_alloc'
      - 'split.lock|bus.lock'
      - '^(?!systemd-coredump|abrt)%{daemon_tag}'
    examples:
      - 'systemd-coredump[9100]: Process 8812 (solver) of user 1000 dumped core.'
      - "solver: grid.c:88: refine: Assertion `n > 0' failed."
      - 'job.sh: line 12: 8812 Killed ./solver'
      - '[cn0012:811] Signal: Aborted (6)'
      - 'solver: Segmentation fault'
  - name: app_out_of_memory
    severity: error
    description: An application could not allocate memory.
    patterns:
      - 'std::bad_alloc|(?-i:\bMemoryError)\b|java\.lang\.OutOfMemoryError|Allocation would exceed memory'
      - 'insufficient virtual memory|Unable to allocate [\d.]+ [KMGT]iB|\b(?:malloc|calloc|mmap)\b.{0,20}failed'
    unless:
      - 'Uefi'
      - '^(?!systemd-coredump|abrt)%{daemon_tag}'
    examples:
      - "terminate called after throwing an instance of 'std::bad_alloc'"
      - 'numpy: Unable to allocate 74.5 GiB for an array'
  - name: app_library_missing
    severity: error
    description: A program could not load a library that it needs.
    patterns:
      - 'error while loading shared libraries|symbol lookup error|version .GLIBC\w*_[\d.]+. not found|ModuleNotFoundError'
      - 'Lmod has detected the following error|Unable to locate a modulefile|undefined symbol: '
    unless:
      - '^(?!systemd-coredump|abrt)%{daemon_tag}'
    examples:
      - './solver: error while loading shared libraries: libmpi.so.12: cannot open shared object file'
      - 'ERROR: Unable to locate a modulefile for cray-mpich'
  - name: python_exception
    severity: error
    description: A Python program raised an exception that nothing caught.
    patterns: ['Traceback \(most recent call last\)|Fatal Python error']
    continuations: ['  File "[^"]+", line \d+']
    unless:
      - '^(?!systemd-coredump|abrt)%{daemon_tag}'
    examples: ['Traceback (most recent call last):', 'python3[811]:   File "train.py", line 40, in step']
  - name: app_exception
    severity: error
    priority: -25
    description: An application reported an exception by its name.
    patterns:
      - '^(?:\[\w+\]: ?)?(?:\w+\.)*(?-i:[A-Z]\w+(?:Error|Exception)): '
      - '\bwhat\(\): |OMP: Error #|PETSC ERROR|HDF5-DIAG: Error|Exception in thread '
    examples:
      - 'ValueError: the grid has no cells'
      - '[0]PETSC ERROR: Argument out of range'
