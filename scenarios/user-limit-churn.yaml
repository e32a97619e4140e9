yarnlab: 1
title: Containers are killed for a queue that cannot use them
about: >-
  alice is at her user limit in adhoc, but the policy counts all that she asks for. It kills tasks of nightly to make room,
  she may not take it, nightly gets it back, and the same happens again.
charts: [apps, users]
patches:
  YARN-3769: false
pace: heartbeat
conf:
  yarn.resourcemanager.scheduler.monitor.enable: true
capacityScheduler: |
  <configuration>
    <property>
      <name>yarn.scheduler.capacity.root.queues</name>
      <value>etl,adhoc</value>
    </property>
    <property>
      <name>yarn.scheduler.capacity.root.etl.capacity</name>
      <value>50</value>
    </property>
    <property>
      <name>yarn.scheduler.capacity.root.etl.user-limit-factor</name>
      <value>2</value>
    </property>
    <property>
      <name>yarn.scheduler.capacity.root.adhoc.capacity</name>
      <value>50</value>
    </property>
    <!-- One user gets a quarter of this queue's guarantee. -->
    <property>
      <name>yarn.scheduler.capacity.root.adhoc.user-limit-factor</name>
      <value>0.25</value>
    </property>
  </configuration>
nodes:
  - {count: 8, memory: 8192, vcores: 8}
apps:
  - name: nightly
    queue: etl
    user: etl
    am: {memory: 2048, vcores: 1}
    tasks: [{count: 40, memory: 2048, vcores: 1}]
  - name: query
    queue: adhoc
    user: alice
    am: {memory: 2048, vcores: 1}
    tasks: [{count: 15, memory: 2048, vcores: 1}]
until: 120s
expect:
  - at: 27s
    queues: {root.etl: {ideal: {memory: 32768}}}
    apps: {nightly: {containers: 27, killed: 1}, query: {containers: 5, blockedBy: user-limit}}
  - {at: 120s, apps: {nightly: {containers: 27, killed: 6}, query: {containers: 5}}}
