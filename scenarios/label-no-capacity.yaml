yarnlab: 1
title: An app waits for a label that its queue has no capacity on
about: >-
  The ml queue may use the gpu nodes, so the app is accepted and its AM starts. Its tasks wait for ever
  beside 16 GB of idle gpu nodes: access to a label gives a queue none of it.
charts: [cluster, apps]
pace: heartbeat
capacityScheduler: |
  <configuration>
    <property>
      <name>yarn.scheduler.capacity.root.queues</name>
      <value>default,ml</value>
    </property>
    <property>
      <name>yarn.scheduler.capacity.root.default.capacity</name>
      <value>50</value>
    </property>
    <property>
      <name>yarn.scheduler.capacity.root.ml.capacity</name>
      <value>50</value>
    </property>
    <property>
      <name>yarn.scheduler.capacity.root.ml.accessible-node-labels</name>
      <value>gpu</value>
    </property>
    <!-- Missing: root.ml.accessible-node-labels.gpu.capacity -->
  </configuration>
nodes:
  - {count: 2, memory: 8192, vcores: 8}
  - {count: 2, memory: 8192, vcores: 8, label: gpu}
apps:
  - name: train
    queue: ml
    am: {memory: 1024, vcores: 1}
    tasks: [{count: 4, memory: 4096, vcores: 1, label: gpu}]
expect:
  - at: 9s
    queues:
      root@gpu: {guaranteed: {memory: 0}, used: {memory: 0}}
      root.ml@gpu: {pending: {memory: 16384}}
    apps: {train: {state: RUNNING, containers: 1, blockedBy: label}}
