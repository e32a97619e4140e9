yarnlab: 1
title: Only eight apps run on a half-empty cluster
about: >-
  Twelve apps are submitted, and eight start. The other four stay ACCEPTED although half of the 160 GB is free,
  because application masters may hold only a tenth of a queue, and eight of 2 GB fill that.
charts: [am, apps]
pace: heartbeat
capacityScheduler: |
  <configuration>
    <property>
      <name>yarn.scheduler.capacity.root.queues</name>
      <value>default</value>
    </property>
    <property>
      <name>yarn.scheduler.capacity.root.default.capacity</name>
      <value>100</value>
    </property>
    <!-- Hadoop's default: AMs may hold 10% of each queue. -->
    <property>
      <name>yarn.scheduler.capacity.maximum-am-resource-percent</name>
      <value>0.1</value>
    </property>
  </configuration>
nodes:
  - {count: 10, memory: 16384, vcores: 8}
apps:
  - name: etl
    count: 12
    queue: default
    am: {memory: 2048, vcores: 1}
    tasks: [{count: 2, memory: 4096, vcores: 1}]
expect:
  - at: 9s
    cluster: {used: {memory: 81920}, total: {memory: 163840}}
    queues: {root.default: {amUsed: {memory: 16384}, amLimit: {memory: 16384}}}
    apps: {etl-8: {state: RUNNING}, etl-9: {state: ACCEPTED, blockedBy: queue-am-share}}
