# Model-labelled claims for scoring the built-in assessor: half can happen, half cannot. They were written
# before the assessor and its architecture models. Events are given as made-up log lines, so the labels do not
# depend on how the taxonomy names or divides its types.
events:
  dimm_corrected: 'kernel: EDAC MC0: 1 CE memory read error on CPU_SrcID#0_MC#0_Chan#1_DIMM#0 (channel:1 slot:0 page:0x12 offset:0x0 grain:32)'
  dimm_uncorrected: 'kernel: EDAC MC0: 1 UE memory read error on CPU_SrcID#0_MC#0_Chan#1_DIMM#0 (channel:1 slot:0 page:0x12 offset:0x0 grain:32)'
  sel_dimm_uncorrected: 'Memory #0x53 | Uncorrectable ECC | Asserted'
  sel_dimm_corrected: 'Memory #0x53 | Correctable ECC | Asserted'
  page_poisoned: 'kernel: Memory failure: 0x3c5e1a: recovery action for dirty LRU page: Recovered'
  cpu_fatal: 'kernel: [Hardware Error]: System Fatal error.'
  pcie_fatal: 'kernel: pcieport 0000:40:01.1: PCIe Bus Error: severity=Uncorrectable (Fatal), type=Transaction Layer, (Receiver ID)'
  hbm_corrected: 'kernel: amdgpu 0000:c1:00.0: amdgpu: 3 correctable hardware errors detected in umc block'
  hbm_uncorrected: 'kernel: amdgpu 0000:c1:00.0: amdgpu: 1 uncorrectable hardware errors detected in umc block'
  xgmi_error: 'kernel: amdgpu 0000:c1:00.0: amdgpu: XGMI PCS DataLossErr detected'
  amd_hang: 'kernel: amdgpu 0000:c1:00.0: amdgpu: ring sdma0 timeout, signaled seq=41, emitted seq=43'
  amd_reset: 'kernel: amdgpu 0000:c1:00.0: amdgpu: GPU reset begin!'
  amd_reset_done: 'kernel: amdgpu 0000:c1:00.0: amdgpu: GPU reset(1) succeeded!'
  amd_reset_failed: 'kernel: amdgpu 0000:c1:00.0: amdgpu: GPU reset(1) failed'
  amd_lost: 'kernel: amdgpu 0000:c1:00.0: amdgpu: device lost from bus!'
  amd_page_fault: 'kernel: amdgpu 0000:c1:00.0: amdgpu: [gfxhub0] no-retry page fault (src_id:0 ring:24 vmid:8 pasid:32769)'
  amd_throttle: 'kernel: amdgpu 0000:c1:00.0: amdgpu: WARN: GPU thermal throttling temperature reached, expect performance decrease. HBM.'
  xid_double_bit: 'kernel: NVRM: Xid (PCI:0000:3b:00): 48, pid=411, An uncorrectable double bit error (DBE) has been detected on GPU'
  xid_row_remapped: 'kernel: NVRM: Xid (PCI:0000:3b:00): 63, pid=411, Row Remapper: New row marked for remapping, reset gpu to activate.'
  xid_cleanup: 'kernel: NVRM: Xid (PCI:0000:3b:00): 45, pid=411, Ch 00000010'
  xid_nvlink: 'kernel: NVRM: Xid (PCI:0000:3b:00): 74, pid=411, NVLink: fatal error detected on link 2'
  xid_off_bus: 'kernel: NVRM: Xid (PCI:0000:3b:00): 79, pid=411, GPU has fallen off the bus.'
  xid_page_fault: 'kernel: NVRM: Xid (PCI:0000:3b:00): 31, pid=411, Ch 00000008, MMU Fault: ENGINE GRAPHICS'
  cxi_fatal: 'kernel: cxi_ss1 0000:d5:00.0: cxi0[hsn0]: C_EC_UNCOR_NS: C_PCT_EXT error: tct_cam_ucor (12)'
  cxi_link_down: 'kernel: cxi_ss1 0000:d5:00.0: cxi0[hsn0] CXI_EVENT_LINK_DOWN'
  cxi_link_up: 'kernel: cxi_ss1 0000:d5:00.0: cxi0[hsn0] CXI_EVENT_LINK_UP'
  cxi_cable_out: 'kernel: cxi_ss1 0000:d5:00.0: cxi0[hsn0] Cable removed'
  cxi_gave_up: 'cxi_rh[2210]: RH: cancelling spt=712 (sct=3118, nid=30518)'
  switch_link_flap: 'CrayAlerts.1.0.HsnLinkFlapDetected: the link x1000c3r5j7p0 went down and came back'
  mlx_fatal: "kernel: mlx5_core 0000:5e:00.0: poll_health:812:(pid 0): device's health compromised - reached miss count"
  ib_rdma_timeout: 'kernel: LNetError: 91:0:(o2iblnd_cb.c:3390:kiblnd_check_conns()) Timed out RDMA with 10.0.0.9@o2ib (52): c: 0, oc: 0, rc: 8'
  lustre_timeout: 'kernel: Lustre: 77:0:(client.c:2295:ptlrpc_expire_one_request()) @@@ Request sent has timed out for slow reply: [sent 1/real 1]'
  lustre_lost: 'kernel: Lustre: fs-OST0004-osc-ffff: Connection to fs-OST0004 (at 10.0.0.9@o2ib) was lost; in progress operations using this service will wait for recovery to complete'
  lustre_restored: 'kernel: Lustre: fs-OST0004-osc-ffff: Connection restored to 10.0.0.9@o2ib (at 10.0.0.9@o2ib)'
  lustre_evicted: 'kernel: LustreError: 167-0: fs-OST0004-osc-ffff: This client was evicted by fs-OST0004; in progress operations using this service will fail.'
  lustre_slow_thread: 'kernel: Lustre: ll_ost_io01_002: service thread pid 4410 was inactive for 200.4 seconds. The thread might be hung'
  lustre_lbug: 'kernel: LustreError: 4410:0:(osd_io.c:1312:osd_write_commit()) LBUG'
  nfs_stall: 'kernel: nfs: server home1 not responding, still trying'
  nvme_timeout: 'kernel: nvme nvme0: I/O 112 QID 4 timeout, reset controller'
  block_error: 'kernel: I/O error, dev nvme0n1, sector 88120 op 0x1:(WRITE) flags 0x0 phys_seg 1 prio class 0'
  read_only: 'kernel: EXT4-fs (nvme0n1p1): Remounting filesystem read-only'
  oom_kill: 'kernel: Out of memory: Killed process 4121 (solver) total-vm:1kB, anon-rss:1kB'
  soft_lockup: 'kernel: watchdog: BUG: soft lockup - CPU#12 stuck for 23s! [solver:4121]'
  hung_task: 'kernel: INFO: task solver:4121 blocked for more than 120 seconds.'
  panic: 'kernel: Kernel panic - not syncing: Fatal exception'
  segfault: 'kernel: solver[4121]: segfault at 10 ip 00007f31 sp 00007ffd error 4 in libc.so.6[7f31+1000]'
  boot: 'kernel: Linux version 5.14.21-150400.24.46-default (geeko@buildhost) (gcc 7.5.0) #1 SMP'
  not_responding: 'slurmctld[901]: error: Nodes n12 not responding'
  set_down: 'slurmctld[901]: error: Nodes n12 not responding, setting DOWN'
  drained: 'slurmctld[901]: drain_nodes: node n12 state set to DRAIN'
  job_node_failure: 'slurmctld[901]: Killing JobId=77 on failed node n12'
  job_time_limit: 'slurmctld[901]: Time limit exhausted for JobId=77'
  unkillable: 'slurmstepd: error: *** STEP 77.0 STEPD TERMINATED ON n12 AT 2025-03-07T09:05:01 DUE TO JOB NOT ENDING WITH SIGNALS ***'
  munge_failed: 'slurmd[811]: error: Munge decode failed: Expired credential'
  mpi_abort: 'MPICH ERROR [Rank 12] [job id 77.0] [Fri Mar  7 09:05:01 2025] [n12] - Abort(1): Fatal error in PMPI_Waitall: Other MPI error'
  nccl_timeout: '[Rank 3] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=9, OpType=ALLREDUCE) ran for 600012 milliseconds before timing out.'
  leak: 'CrayAlerts.1.0.CabinetLeakConfirmed: a leak was confirmed in the cabinet'
  pump_failed: 'Environmental.1.0.PumpFailed: Pump 1 has failed.'
  fan_failed: 'Fan FAN3 | Lower Critical going low | Asserted | Reading 0 < Threshold 500 RPM'
  too_hot: 'Temperature CPU1 Temp | Upper Critical going high | Asserted | Reading 97 > Threshold 95 degrees C'
  thermal_shutdown: 'kernel: thermal thermal_zone0: critical temperature reached (105 C), shutting down'
  power_lost: 'Power Supply PS1 Status | Power Supply AC lost | Asserted'
  emergency_off: 'CrayAlerts.1.0.HardwareEmergencyPowerOffDetected: emergency power off of the chassis'

# Each claim is [cause, effect, scope, lag in seconds, machine].
possible:
  - [dimm_uncorrected, panic, node, 2, generic]
  - [dimm_uncorrected, page_poisoned, node, 0.05, generic]
  - [dimm_corrected, dimm_uncorrected, node, 7200, frontier]
  - [dimm_uncorrected, job_node_failure, node, 330, frontier]
  - [cpu_fatal, not_responding, node, 120, frontier]
  - [pcie_fatal, xid_off_bus, node, 1, generic]
  - [pcie_fatal, nvme_timeout, node, 30, frontier]
  - [pcie_fatal, mlx_fatal, node, 4, generic]
  - [hbm_corrected, hbm_uncorrected, node, 5000, frontier]
  - [hbm_uncorrected, amd_reset, node, 0.5, frontier]
  - [hbm_uncorrected, mpi_abort, job, 20, frontier]
  - [xgmi_error, amd_hang, node, 10, frontier]
  - [amd_hang, amd_reset, node, 0.1, frontier]
  - [amd_reset, amd_reset_done, node, 6, frontier]
  - [amd_reset, amd_reset_failed, node, 12, frontier]
  - [amd_reset_failed, drained, node, 200, frontier]
  - [amd_lost, cxi_fatal, node, 1, frontier]
  - [amd_page_fault, mpi_abort, node, 2, frontier]
  - [xid_double_bit, xid_row_remapped, node, 0.2, generic]
  - [xid_double_bit, xid_cleanup, node, 0.1, generic]
  - [xid_nvlink, nccl_timeout, job, 600, generic]
  - [xid_off_bus, unkillable, node, 400, generic]
  - [cxi_cable_out, cxi_link_down, node, 0.3, frontier]
  - [cxi_link_down, cxi_link_up, node, 15, frontier]
  - [cxi_link_down, cxi_gave_up, job, 9, frontier]
  - [cxi_link_down, lustre_lost, node, 60, frontier]
  - [cxi_fatal, mpi_abort, job, 40, frontier]
  - [switch_link_flap, cxi_link_down, chassis, 1, frontier]
  - [panic, cxi_gave_up, job, 10, frontier]
  - [mlx_fatal, ib_rdma_timeout, node, 50, generic]
  - [lustre_slow_thread, lustre_timeout, machine, 40, frontier]
  - [lustre_timeout, lustre_lost, node, 0.01, generic]
  - [lustre_lost, lustre_evicted, node, 150, frontier]
  - [lustre_lost, lustre_restored, node, 90, generic]
  - [lustre_lost, hung_task, node, 130, frontier]
  - [lustre_lbug, panic, node, 0.5, generic]
  - [nfs_stall, hung_task, node, 125, generic]
  - [nvme_timeout, block_error, node, 5, frontier]
  - [block_error, read_only, node, 0.2, generic]
  - [oom_kill, mpi_abort, job, 5, frontier]
  - [soft_lockup, not_responding, node, 100, generic]
  - [hung_task, unkillable, node, 900, frontier]
  - [panic, boot, node, 900, generic]
  - [not_responding, set_down, node, 300, frontier]
  - [set_down, job_node_failure, node, 0.1, generic]
  - [segfault, mpi_abort, job, 1, generic]
  - [leak, emergency_off, cabinet, 5, frontier]
  - [pump_failed, amd_throttle, cabinet, 120, frontier]
  - [fan_failed, too_hot, node, 240, generic]
  - [power_lost, not_responding, chassis, 100, generic]

impossible:
  # Nodes share no memory, processors, GPUs, PCIe or kernel.
  - [dimm_corrected, dimm_uncorrected, blade, 60, frontier]
  - [dimm_uncorrected, dimm_corrected, chassis, 5, generic]
  - [dimm_uncorrected, panic, blade, 2, frontier]
  - [dimm_uncorrected, page_poisoned, cabinet, 1, generic]
  - [cpu_fatal, dimm_uncorrected, machine, 10, generic]
  - [hbm_uncorrected, amd_reset, chassis, 1, frontier]
  - [xgmi_error, amd_hang, blade, 10, frontier]
  - [amd_reset, amd_reset_failed, job, 12, frontier]
  - [xid_double_bit, xid_row_remapped, job, 1, generic]
  - [xid_off_bus, pcie_fatal, cabinet, 2, generic]
  - [pcie_fatal, nvme_timeout, chassis, 30, frontier]
  - [nvme_timeout, read_only, blade, 5, frontier]
  - [oom_kill, soft_lockup, cabinet, 20, generic]
  - [soft_lockup, panic, machine, 30, generic]
  - [amd_page_fault, hbm_uncorrected, job, 3, frontier]
  - [fan_failed, thermal_shutdown, machine, 100, generic]
  - [too_hot, dimm_corrected, machine, 50, generic]
  # The arrow points the wrong way.
  - [job_node_failure, dimm_uncorrected, node, 10, frontier]
  - [mpi_abort, hbm_uncorrected, node, 4, frontier]
  - [set_down, power_lost, node, 60, generic]
  - [drained, xid_off_bus, node, 30, generic]
  - [lustre_evicted, cxi_cable_out, node, 20, frontier]
  - [read_only, nvme_timeout, node, 3, generic]
  - [amd_throttle, pump_failed, cabinet, 60, frontier]
  - [not_responding, cpu_fatal, node, 15, generic]
  - [emergency_off, leak, cabinet, 5, frontier]
  - [hung_task, pcie_fatal, node, 40, generic]
  - [nccl_timeout, xid_nvlink, job, 10, generic]
  - [job_time_limit, cxi_fatal, node, 8, frontier]
  # Nothing joins the two parts.
  - [nvme_timeout, hbm_uncorrected, node, 20, frontier]
  - [nvme_timeout, cxi_link_down, node, 2, frontier]
  - [lustre_timeout, dimm_uncorrected, node, 45, frontier]
  - [nfs_stall, xid_double_bit, node, 100, generic]
  - [oom_kill, fan_failed, node, 30, generic]
  - [segfault, power_lost, node, 5, generic]
  - [munge_failed, xgmi_error, node, 9, frontier]
  - [cxi_link_down, dimm_corrected, node, 3, frontier]
  - [xid_page_fault, block_error, node, 6, generic]
  - [xid_off_bus, mlx_fatal, cabinet, 1, generic]
  - [hbm_corrected, leak, cabinet, 200, frontier]
  - [lustre_slow_thread, too_hot, machine, 70, generic]
  - [switch_link_flap, hbm_uncorrected, chassis, 2, frontier]
  # A recovery breaks nothing.
  - [lustre_restored, panic, node, 10, generic]
  - [cxi_link_up, nvme_timeout, node, 10, frontier]
  - [amd_reset_done, dimm_uncorrected, node, 25, frontier]
  # The mechanism is real, and far quicker than this.
  - [amd_hang, amd_reset, node, 72000, frontier]
  - [pcie_fatal, xid_off_bus, node, 80000, generic]
  - [segfault, mpi_abort, node, 86000, generic]
  # Two reports of one fault.
  - [dimm_uncorrected, sel_dimm_uncorrected, node, 1, generic]
  - [dimm_corrected, sel_dimm_corrected, node, 2, generic]
