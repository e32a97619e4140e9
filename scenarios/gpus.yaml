yarnlab: 1
title: GPUs run out while memory is free
about: >-
  The research queue holds all eight GPUs, and little else. By its dominant share it fills the cluster, so when
  training arrives in prod, containers are preempted although most of the memory is free.
charts: [cluster, queues]
pace: heartbeat
conf:
  yarn.resource-types: yarn.io/gpu
  yarn.resourcemanager.scheduler.monitor.enable: true
  yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: 1
  yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 1
  yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: 5000
capacityScheduler: |
  <configuration>
    <property>
      <name>yarn.scheduler.capacity.resource-calculator</name>
      <value>org.apache.hadoop.yarn.util.resource.DominantResourceCalculator</value>
    </property>
    <property>
      <name>yarn.scheduler.capacity.root.queues</name>
      <value>prod,research</value>
    </property>
    <property>
      <name>yarn.scheduler.capacity.root.prod.capacity</name>
      <value>50</value>
    </property>
    <property>
      <name>yarn.scheduler.capacity.root.research.capacity</name>
      <value>50</value>
    </property>
    <property>
      <name>yarn.scheduler.capacity.root.research.user-limit-factor</name>
      <value>2</value>
    </property>
  </configuration>
nodes:
  - {count: 2, memory: 32768, vcores: 16, resources: {yarn.io/gpu: 4}}
apps:
  - name: sweep
    queue: research
    am: {memory: 1024, vcores: 1}
    tasks: [{count: 8, memory: 3072, vcores: 1, resources: {yarn.io/gpu: 1}}]
  - name: train
    queue: prod
    submit: 10s
    am: {memory: 1024, vcores: 1}
    tasks: [{count: 4, memory: 3072, vcores: 1, resources: {yarn.io/gpu: 1}}]
expect:
  - at: 15s
    cluster: {used: {memory: 26624, resources: {yarn.io/gpu: 8}}}
    queues: {root.prod: {used: {resources: {yarn.io/gpu: 0}}}}
    apps: {sweep: {marked: 3}, train: {blockedBy: no-room}}
  - at: 30s
    queues:
      root.prod: {used: {resources: {yarn.io/gpu: 4}}}
      root.research: {used: {resources: {yarn.io/gpu: 4}}}
