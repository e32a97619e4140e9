yarnlab: 1
title: Labels, user weights, priorities, a full AM share and a node that left
conf:
  yarn.cluster.max-application-priority: 10
  yarn.scheduler.minimum-allocation-mb: 512
  yarn.scheduler.maximum-allocation-mb: 16384
  yarn.resourcemanager.scheduler.monitor.enable: true
capacityScheduler: |
  <configuration>
    <property><name>yarn.scheduler.capacity.resource-calculator</name><value>org.apache.hadoop.yarn.util.resource.DominantResourceCalculator</value></property>
    <property><name>yarn.scheduler.capacity.root.queues</name><value>etl,ml</value></property>
    <property><name>yarn.scheduler.capacity.root.accessible-node-labels.gpu.capacity</name><value>100</value></property>
    <property><name>yarn.scheduler.capacity.root.etl.capacity</name><value>70</value></property>
    <property><name>yarn.scheduler.capacity.root.etl.accessible-node-labels</name><value> </value></property>
    <property><name>yarn.scheduler.capacity.root.etl.minimum-user-limit-percent</name><value>30</value></property>
    <property><name>yarn.scheduler.capacity.root.etl.user-settings.alice.weight</name><value>1.5</value></property>
    <property><name>yarn.scheduler.capacity.root.etl.maximum-am-resource-percent</name><value>0.08</value></property>
    <property><name>yarn.scheduler.capacity.root.ml.capacity</name><value>30</value></property>
    <property><name>yarn.scheduler.capacity.root.ml.accessible-node-labels</name><value>gpu</value></property>
    <property><name>yarn.scheduler.capacity.root.ml.accessible-node-labels.gpu.capacity</name><value>100</value></property>
    <property><name>yarn.scheduler.capacity.root.ml.accessible-node-labels.gpu.maximum-am-resource-percent</name><value>0.25</value></property>
  </configuration>
nodes:
  - {count: 2, memory: 32g, vcores: 32}
  - {name: gpu1, memory: 16g, vcores: 16, label: gpu}
  - {name: leaving, memory: 8g, vcores: 8}
events:
  - {at: 1s, removeNodes: [leaving]}
apps:
  - {name: load, queue: etl, user: alice, priority: 7, submit: 3s, am: {memory: 1536}, tasks: [{count: 3, memory: 6g, vcores: 2}]}
  - {name: clean, queue: etl, user: bob, submit: 4s, am: {memory: 3g}, tasks: [{count: 2, memory: 2560}]}
  - {name: late, queue: etl, user: bob, priority: 2, submit: 6s, am: {memory: 4g}}
  - {name: train, queue: ml, user: carol, submit: 3s, am: {memory: 1g}, tasks: [{count: 5, memory: 4g, vcores: 2, label: gpu}]}
until: 18s
