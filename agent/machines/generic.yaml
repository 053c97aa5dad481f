# Air- or liquid-cooled nodes with NVIDIA GPUs on PCIe and NVLink, an InfiniBand leaf switch in each rack, and a
# parallel file system on the same fabric.
name: a generic NVIDIA and InfiniBand cluster
recognised_by: [ib_*, nvswitch_*, gpu_nvlink_error, gpu_xid_other, gpu_row_remap*, gpu_ecc_contained, gpu_ecc_uncontained,
                gpu_channel_stopped, gpu_preemptive_cleanup, gpu_firmware_error, gpu_microcontroller_halt]
components:
  gpu_link: {name: NVLink}
links:
  - {from: gpu_device, to: nic, weak: true, within_s: 60, see: pcie,
     how: 'A GPU and an adapter often share a PCIe switch, so an error that is contained above them takes out both.'}
diagnostics:
  nvidia_gpu: {components: [gpu, gpu_reset, gpu_device, gpu_program]}
  nvidia_gpu_memory: {components: [gpu_memory, gpu_spares]}
  nvlink: {components: [gpu_link]}
  infiniband: {components: [link, cable, nic, switch, fabric_manager, transport]}
