# Pieces of patterns that rules share, written %{name}. Rule files load in the order of their names.
define:
  # Where the message starts: after the program's tag and the kernel's uptime, if the line has them.
  start: '^(?:[\w./()@-]+(?:\[\d+\])?: )?(?:\[ *\d+\.\d+\] )?\s*'
  # The subject of a line: a host name or hostlist, and a Lustre network address.
  hosts: '(?<node>[a-z0-9](?:[\w.-]|\[[\d,-]+\]|,(?=[a-z]))*(?<!\.))'
  nid: '(?<node>[\w.:-]+@[a-z][a-z0-9]*)'
  # NVIDIA's prefix, up to the Xid code.
  xid: '\bXid \([^)]*\): '
  # The stamp and flag between the event and the message of a LANL line.
  lanl: ' [\d.]+ -?\d+ '
  # The names of system daemons, and how their process names begin.
  daemon:
    - 'sshd|sssd|nslcd|nscd|ldap|slapd|krb5|kerberos|gssproxy|pam_|munge|polkit|auditd'
    - 'systemd|chronyd?|ntpd|ptp4l|r?syslog|journal|logrotate|crond?\b|dbus|udev|nhc\b'
    - 'NetworkManager|dhclient|dhcpd|dnsmasq|named\b|postfix|sendmail|xinetd|tftp|httpd|nginx|haproxy|keepalived'
    - 'mysqld|mariadb|postgres|etcd|corosync|pacemaker|puppet|ansible|conman|ipmi'
    - 'docker|containerd|kubelet|podman|apptainer|singularity|enroot|gmetad|gmond|ldmsd|collectd|telegraf|node_exporter|snmpd'
    - 'lmgrd|flexlm|rpcbind|ypbind|winbind|smbd|tuned\b|irqbalance|cloud-init|firewalld|fail2ban|salt-minion|xcatd|warewulf|wwclient|cmdaemon|prometheus|grafana|redis|rabbitmq|kafka|elasticsearch|abrt'
  # A daemon's own tag outranks the words in its message. IPMI daemons speak of the hardware.
  daemon_tag: '^(?:\S*/)?(?!ipmi)%{daemon}[\w-]*(?:\[\d+\])?: '
