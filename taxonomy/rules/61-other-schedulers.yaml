# PBS, LSF and Flux, where they have no counterpart in 60-slurm.yaml.
subsystem: scheduler
rules:
  - name: job_sister_node_lost
    severity: error
    role: job_failure
    description: The first node of a PBS job lost another of its nodes.
    patterns: ['POLL failed from node \d* ?\(?(?=[a-z])%{hosts}', 'sister node %{hosts} .*failed', 'POLL failed from node|node_bailout|sister could not communicate']
    examples:
      - 'pbs_mom: POLL failed from node cn0012'
      - 'pbs_mom: sister node cn0012 failed to update job'
      - 'pbs_mom: node_bailout, 4410.head POLL failed from node 3'
  - name: job_resource_limit
    severity: warning
    role: job_failure
    description: A job passed a limit other than time or memory.
    patterns: ['\b(?:ncpus|file|cpupercent) \S+ exceeded limit|TERM_(?:CPU|PROCESS|THREAD)LIMIT|TERM_SWAP']
    examples: ['pbs_mom: ncpus 70.2 exceeded limit 64 (sum)']
  - name: lsf_host_unavailable
    severity: error
    role: node_down
    description: LSF cannot reach a host.
    patterns: ['\bhost <%{hosts}>.*(?:unavail|unreach)']
    examples: ['mbatchd: Declaring host <cn0012> unavailable']
  - name: flux_broker_lost
    severity: error
    role: node_down
    description: Flux lost the broker on a node.
    patterns: ['broker\.\w+\[\d+\]: %{hosts} \(rank \d+\) (?:has disconnected|failed|transitioning to LOST|is unresponsive)']
    examples: ['flux[700]: broker.err[0]: cn0012 (rank 12) has disconnected unexpectedly. Marking it LOST.']
  - name: flux_job_exception
    severity: error
    role: job_failure
    description: A Flux job ended in a fatal exception.
    patterns: ['job\.exception.*severity=0']
    examples: ['12.004s: job.exception type=node-failure severity=0 shell rank 3 (on cn0012): Killed']
