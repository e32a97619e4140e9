yarnlab: 1
title: A queue opts out of intra-queue preemption
about: >-
  With the patch, batch turns intra-queue preemption off and etl inherits that, so nightly keeps its containers and
  backfill waits. In adhoc, explore still gives 4 to urgent. Preemption between queues stays on everywhere.
charts: [apps]
pace: heartbeat
patches:
  YARN-7813: true
conf:
  yarn.resourcemanager.scheduler.monitor.enable: true
  yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.enabled: true
  yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.preemption-order-policy: priority_first
  # Quicker than the defaults of 15000 and 0.1, to keep the run short.
  yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: 5000
  yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: 0.2
  yarn.cluster.max-application-priority: 10
capacityScheduler: |
  <configuration>
    <property>
      <name>yarn.scheduler.capacity.root.queues</name>
      <value>batch,adhoc</value>
    </property>
    <property>
      <name>yarn.scheduler.capacity.root.batch.capacity</name>
      <value>50</value>
    </property>
    <property>
      <name>yarn.scheduler.capacity.root.adhoc.capacity</name>
      <value>50</value>
    </property>
    <property>
      <name>yarn.scheduler.capacity.maximum-am-resource-percent</name>
      <value>0.5</value>
    </property>
    <property>
      <name>yarn.scheduler.capacity.root.batch.queues</name>
      <value>etl</value>
    </property>
    <property>
      <name>yarn.scheduler.capacity.root.batch.etl.capacity</name>
      <value>100</value>
    </property>
    <!-- Meant to spare batch, and the queues under it, from preemption among their own apps. -->
    <property>
      <name>yarn.scheduler.capacity.root.batch.intra-queue-preemption.disable_preemption</name>
      <value>true</value>
    </property>
  </configuration>
nodes:
  - {count: 5, memory: 8192, vcores: 8}
apps:
  # In each queue, one app takes all the room, and then another user brings a more important one.
  - {name: nightly, queue: etl, am: {memory: 1024}, tasks: [{count: 19, memory: 1024}]}
  - {name: explore, queue: adhoc, am: {memory: 1024}, tasks: [{count: 19, memory: 1024}]}
  - {name: backfill, queue: etl, user: bob, priority: 5, submit: 14s, am: {memory: 1024}, tasks: [{count: 3, memory: 1024}]}
  - {name: urgent, queue: adhoc, user: bob, priority: 5, submit: 14s, am: {memory: 1024}, tasks: [{count: 3, memory: 1024}]}
until: 45s
expect:
  - at: 45s
    queues:
      root.batch.etl: {intraQueuePreemptionDisabled: true, preemptionDisabled: false}
      root.adhoc: {intraQueuePreemptionDisabled: false}
    apps: {nightly: {killed: 0}, explore: {killed: 4}, backfill: {state: ACCEPTED}, urgent: {containers: 4}}
