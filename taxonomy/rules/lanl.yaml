# The event manager of the AlphaServer SC clusters at Los Alamos: "component event stamp flag message".
rules:
  - name: node_status_not_responding
    subsystem: scheduler
    severity: error
    role: node_down
    description: The resource manager reports the node as not responding.
    patterns: ['\bnode status%{lanl}not responding']
    examples: ['node status 1100000000 1 not responding']
