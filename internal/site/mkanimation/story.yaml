yarnlab: 1
title: Three queues share four nodes
pace: heartbeat
conf:
  yarn.resourcemanager.scheduler.monitor.enable: true
  # All quicker than Hadoop's defaults, to keep the animation short.
  yarn.resourcemanager.monitor.capacity.preemption.monitoring_interval: 1000
  yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: 4000
  yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: 0.5
  yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 1
capacityScheduler: |
  <configuration>
    <property><name>yarn.scheduler.capacity.root.queues</name><value>batch,reports,ml</value></property>
    <property><name>yarn.scheduler.capacity.root.batch.capacity</name><value>50</value></property>
    <property><name>yarn.scheduler.capacity.root.batch.user-limit-factor</name><value>2</value></property>
    <property><name>yarn.scheduler.capacity.root.reports.capacity</name><value>25</value></property>
    <property><name>yarn.scheduler.capacity.root.ml.capacity</name><value>25</value></property>
    <property><name>yarn.scheduler.capacity.maximum-am-resource-percent</name><value>0.5</value></property>
  </configuration>
nodes:
  - {count: 4, memory: 6144, vcores: 6}
apps:
  - {name: nightly, queue: batch, am: {memory: 1024}, tasks: [{count: 17, memory: 1024}]}
  - {name: train, queue: ml, submit: 1s, am: {memory: 1024}, tasks: [{count: 2, memory: 2048}]}
  - {name: sales, queue: reports, submit: 6s, am: {memory: 1024}, tasks: [{count: 5, memory: 1024}]}
until: 14s
