# Frontier, and other HPE Cray EX machines with MI250X GPUs, Slingshot and Lustre.
name: Frontier (HPE Cray EX, MI250X, Slingshot, Lustre)
recognised_by: [hsn_*, cxi_*, gpu_xgmi_error, gpu_ras_fatal, gpu_ring_timeout, gpu_queue_hang, gpu_reset, gpu_reset_*,
                gpu_poison_consumed, gpu_bad_page_threshold, gpu_ecc_deferred]
components:
  gpu_memory: {name: the MI250X's HBM}
  gpu_link: {name: the XGMI links between GPUs}
  gpu_device: {name: the MI250X package}
  nic: {name: the Slingshot adapter}
  switch: {name: a Slingshot switch, shared: chassis}
  power_supply: {name: the rectifiers, shared: cabinet}
  fs_server: {name: a Lustre server}
links:
  - {from: gpu_device, to: nic, within_s: 900, see: frontier-node,
     how: 'Each Slingshot adapter hangs off an MI250X rather than the processor, so losing that package cuts it off too.'}
  - {from: [gpu_reset, gpu_link], to: nic, weak: true, within_s: 300, see: frontier-node,
     how: "A Slingshot adapter reaches memory through its MI250X, so trouble on that package can stall the adapter."}
  - {from: [gpu, gpu_link], to: gpu_reset, within_s: 900, see: gpu-links,
     how: 'When one die stops making progress, amdgpu resets the whole XGMI hive: all eight GPUs of the node.'}
  - {from: gpu_link, to: cpu, within_s: 60, see: frontier-node,
     how: 'Infinity Fabric joins the GPUs to the processor too, so a fatal error on it can end in a machine check.'}
  - {from: switch, to: link, reach: chassis, within_s: 600, see: frontier-cabinet,
     how: 'A switch blade serves up to 16 adapters in its own chassis, and a fault in it takes their links down.'}
  - {from: power_supply, to: [node, switch], reach: cabinet, within_s: 3600, see: frontier-cabinet,
     how: 'Two chassis share a shelf of rectifiers; when it cannot carry the load, their 32 nodes and their switches go off.'}
  - {from: coolant, to: [sensors, switch_cooling], reach: machine, within_s: 3600, see: frontier-cabinet,
     how: 'One coolant distribution unit serves up to six cabinets, and all their blades heat up when its flow falls.'}
  - {from: leak, to: power_feed, reach: machine, within_s: 900, see: cooling,
     how: 'On a confirmed leak the controllers cut the power to the cabinet, or to its whole cooling group.'}
  - {from: fan, to: sensors, weak: true, within_s: 14400, see: frontier-cabinet,
     how: 'The compute blades are cooled by liquid, so a fan matters only to an air-cooled server.'}
diagnostics:
  amd_gpu: {components: [gpu, gpu_reset, gpu_device, gpu_program, gpu_link]}
  amd_gpu_memory: {components: [gpu_memory, gpu_spares]}
  amd_gpu_heat: {types: [gpu_thermal_throttle]}
  slingshot: {components: [link, cable, nic]}
  slingshot_switch: {components: [switch, fabric_manager]}
  slingshot_retries: {components: [transport]}
  cray_controllers:
    components: [sensors, leak, pump, coolant, cutoff, power_feed, power_supply]
    commands:
      curl -s -u <user> https://<controller>/redfish/v1/Managers/BMC/LogServices/EventLog/Entries: the controller's event log
      faultline events --node <controller> --raw: what that controller has logged
