yarnlab: 1
title: Only users whose apps run share the queue
about: >-
  With YARN-4606, a user whose apps all wait for the AM limit does not count in the user limit.
  alice and bob share the whole cluster, and the others wait as before.
charts: [users, am]
hadoop: 3.1.0
pace: heartbeat
patches: {YARN-4606: true}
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
    <!-- Users share the queue equally, down to a tenth each. -->
    <property>
      <name>yarn.scheduler.capacity.root.default.minimum-user-limit-percent</name>
      <value>10</value>
    </property>
  </configuration>
nodes:
  - {count: 10, memory: 8192, vcores: 8}
apps:
  # These two AMs take all of the queue's AM limit, a tenth of the cluster.
  - {name: billing, user: alice, am: {memory: 4096, vcores: 1}, tasks: [{count: 30, memory: 2048, vcores: 1}]}
  - {name: reports, user: bob, am: {memory: 4096, vcores: 1}, tasks: [{count: 30, memory: 2048, vcores: 1}]}
  # These wait for that limit, and can use nothing until it is free.
  - {name: backup, user: carol, am: {memory: 4096, vcores: 1}, tasks: [{count: 30, memory: 2048, vcores: 1}]}
  - {name: export, user: dave, am: {memory: 4096, vcores: 1}, tasks: [{count: 30, memory: 2048, vcores: 1}]}
  - {name: index, user: erin, am: {memory: 4096, vcores: 1}, tasks: [{count: 30, memory: 2048, vcores: 1}]}
  - {name: audit, user: frank, am: {memory: 4096, vcores: 1}, tasks: [{count: 30, memory: 2048, vcores: 1}]}
until: 15s
expect:
  - at: 12s
    queues: {root.default: {used: {memory: 81920}}}
    apps:
      billing: {containers: 20}
      reports: {containers: 18}
      backup: {state: ACCEPTED, blockedBy: queue-am-share}
