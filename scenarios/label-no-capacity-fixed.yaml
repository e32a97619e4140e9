yarnlab: 1
title: With capacity on the label, the tasks start
about: >-
  Each label is shared out on its own, from the root down. With all of gpu given to the ml queue,
  the four tasks fill its 16 GB.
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
    <!-- The capacities on a label must sum to 100 too. -->
    <property>
      <name>yarn.scheduler.capacity.root.ml.accessible-node-labels.gpu.capacity</name>
      <value>100</value>
    </property>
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
    queues: {root.ml@gpu: {guaranteed: {memory: 16384}, used: {memory: 16384}}}
    apps: {train: {containers: 5, waiting: 0}}
