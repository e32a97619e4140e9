yarnlab: 1
title: One user cannot use an idle cluster
about: >-
  alice is alone on an 80 GB cluster, and her queue may grow to all of it. Her app stops at 22 GB,
  one container past the queue's guarantee of 20 GB, because that is all one user gets by default.
charts: [users, queues]
pace: heartbeat
capacityScheduler: |
  <configuration>
    <property>
      <name>yarn.scheduler.capacity.root.queues</name>
      <value>prod,adhoc</value>
    </property>
    <property>
      <name>yarn.scheduler.capacity.root.prod.capacity</name>
      <value>75</value>
    </property>
    <property>
      <name>yarn.scheduler.capacity.root.adhoc.capacity</name>
      <value>25</value>
    </property>
    <!-- The queue may grow to the whole cluster... -->
    <property>
      <name>yarn.scheduler.capacity.root.adhoc.maximum-capacity</name>
      <value>100</value>
    </property>
    <!-- ...but one user gets only this many times its guarantee. -->
    <property>
      <name>yarn.scheduler.capacity.root.adhoc.user-limit-factor</name>
      <value>1</value>
    </property>
  </configuration>
nodes:
  - {count: 10, memory: 8192, vcores: 8}
apps:
  - name: report
    queue: adhoc
    user: alice
    am: {memory: 2048, vcores: 1}
    tasks: [{count: 30, memory: 2048, vcores: 1}]
expect:
  - at: 9s
    cluster: {total: {memory: 81920}}
    queues: {root.adhoc: {guaranteed: {memory: 20480}, used: {memory: 22528}}}
    apps: {report: {containers: 11, blockedBy: user-limit}}
