yarnlab: 1
title: With a larger AM share, all twelve apps run
about: >-
  The AM share is 15%, which is 24 GB: room for twelve application masters of 2 GB.
  Raise it with care, since a queue full of AMs has nothing left for their tasks.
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
    <!-- AMs may hold 15% of each queue. -->
    <property>
      <name>yarn.scheduler.capacity.maximum-am-resource-percent</name>
      <value>0.15</value>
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
    queues: {root.default: {amUsed: {memory: 24576}, amLimit: {memory: 24576}}}
    apps: {etl-12: {state: RUNNING, containers: 3}}
