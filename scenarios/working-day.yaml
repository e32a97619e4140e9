yarnlab: 1
title: A working day, and who waits for what
about: >-
  A day of 66 jobs on a cluster that is mostly idle, and yet all three queues wait. Open Statistics: the nightly
  loads are held by the user limit, the morning reports by the AM limit, and the afternoon's queries by a backfill
  that took the room. Choose a figure for the apps behind it, or sweep a setting against the wait.
charts: [cluster, queues]
pace: heartbeat
conf:
  yarn.resourcemanager.scheduler.monitor.enable: true
  # This also puts the steps a minute apart. Heartbeats still come every second.
  yarn.resourcemanager.monitor.capacity.preemption.monitoring_interval: 60000
capacityScheduler: |
  <configuration>
    <property><name>yarn.scheduler.capacity.root.queues</name><value>etl,reports,adhoc</value></property>
    <property><name>yarn.scheduler.capacity.root.etl.capacity</name><value>50</value></property>
    <property><name>yarn.scheduler.capacity.root.reports.capacity</name><value>25</value></property>
    <property><name>yarn.scheduler.capacity.root.reports.maximum-capacity</name><value>50</value></property>
    <property><name>yarn.scheduler.capacity.root.reports.user-limit-factor</name><value>2</value></property>
    <property><name>yarn.scheduler.capacity.root.reports.maximum-am-resource-percent</name><value>0.1</value></property>
    <property><name>yarn.scheduler.capacity.root.adhoc.capacity</name><value>25</value></property>
    <property><name>yarn.scheduler.capacity.root.adhoc.user-limit-factor</name><value>4</value></property>
    <property><name>yarn.scheduler.capacity.maximum-am-resource-percent</name><value>0.25</value></property>
  </configuration>
nodes:
  - {count: 8, memory: 32768, vcores: 16}
apps:
  - {name: load, count: 6, queue: etl, user: etl, submit: 30m, am: {memory: 2048}, tasks: [{count: 20, memory: 4096, duration: 40m}]}
  - {name: rollup, count: 4, queue: etl, user: etl, submit: 4h, am: {memory: 2048}, tasks: [{count: 12, memory: 8192, duration: 25m}]}
  - {name: daily, count: 20, queue: reports, user: bi, submit: 7h, am: {memory: 2048}, tasks: [{count: 3, memory: 4096, duration: 20m}]}
  - {name: morning, count: 6, queue: adhoc, user: ana, submit: 9h, am: {memory: 1024}, tasks: [{count: 6, memory: 2048, duration: 50m}]}
  - {name: model, count: 2, queue: adhoc, user: ben, submit: 10h, am: {memory: 2048}, tasks: [{count: 12, memory: 4096, duration: 90m}]}
  - {name: noon, count: 8, queue: reports, user: bi, submit: 12h, am: {memory: 2048}, tasks: [{count: 3, memory: 4096, duration: 15m}]}
  - {name: backfill, queue: adhoc, user: ben, submit: 14h, am: {memory: 4096}, tasks: [{count: 126, memory: 4096, duration: 75m}]}
  - {name: query, count: 8, queue: adhoc, user: ana, submit: 870m, am: {memory: 1024}, tasks: [{count: 4, memory: 2048, duration: 10m}]}
  - {name: sync, count: 3, queue: etl, user: etl, submit: 15h, am: {memory: 2048}, tasks: [{count: 6, memory: 4096, duration: 30m}]}
  - {name: evening, count: 4, queue: reports, user: bi, submit: 18h, am: {memory: 2048}, tasks: [{count: 3, memory: 4096, duration: 20m}]}
  - {name: export, count: 4, queue: etl, user: etl, submit: 21h, am: {memory: 2048}, tasks: [{count: 7, memory: 4096, duration: 100m}]}
until: 24h
expect:
  - {at: 430m, apps: {daily-20: {state: ACCEPTED, blockedBy: queue-am-share}}}
  - finished = 66
  - root.reports.waitMs.p95 > 30m
  - root.etl.waiting.user-limit > 1h
  - root.adhoc.waiting.no-room > 1h
