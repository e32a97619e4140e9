yarnlab: 1
title: The same jobs after fs2cs
about: >-
  These are the converted queues, with the settings of fs2cs that matter here. Every maximum-capacity is 100, so the
  analyst's job takes the whole cluster, and the loads wait until its tasks end. Setting the maximum-capacity of
  root.adhoc to 50 brings the cap back.
charts: [cluster, queues]
pace: heartbeat
capacityScheduler: |
  <configuration>
    <property><name>yarn.scheduler.capacity.root.queues</name><value>etl,adhoc</value></property>
    <property><name>yarn.scheduler.capacity.maximum-am-resource-percent</name><value>0.5</value></property>
    <property><name>yarn.scheduler.capacity.per-node-heartbeat.multiple-assignments-enabled</name><value>false</value></property>
    <property><name>yarn.scheduler.capacity.root.etl.capacity</name><value>3.0w</value></property>
    <property><name>yarn.scheduler.capacity.root.adhoc.capacity</name><value>1.0w</value></property>
    <property><name>yarn.scheduler.capacity.root.etl.maximum-capacity</name><value>100.0</value></property>
    <property><name>yarn.scheduler.capacity.root.etl.user-limit-factor</name><value>-1.0</value></property>
    <property><name>yarn.scheduler.capacity.root.etl.ordering-policy</name><value>fair</value></property>
    <property><name>yarn.scheduler.capacity.root.adhoc.maximum-capacity</name><value>100.0</value></property>
    <property><name>yarn.scheduler.capacity.root.adhoc.user-limit-factor</name><value>-1.0</value></property>
    <property><name>yarn.scheduler.capacity.root.adhoc.ordering-policy</name><value>fair</value></property>
  </configuration>
nodes:
  - {count: 4, memory: 8192, vcores: 8}
apps:
  - {name: explore, queue: adhoc, user: ana, am: {memory: 1024}, tasks: [{count: 31, memory: 1024, duration: 40s}]}
  - {name: load, count: 3, queue: etl, user: etl, submit: 10s, am: {memory: 1024}, tasks: [{count: 2, memory: 2048, duration: 12s}]}
until: 66s
expect:
  - {at: 36s, apps: {explore: {containers: 32}, load-1: {state: ACCEPTED, blockedBy: no-room}}}
  - root.etl.waitMs.p50 > 15s
