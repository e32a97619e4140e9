yarnlab: 1
title: With a user limit factor of 4, one user can borrow
about: >-
  One user may now have four times the queue's guarantee of 20 GB, which is the whole cluster.
  alice's app gets all 31 of its containers.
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
    <!-- ...and so may one user, at four times its guarantee. -->
    <property>
      <name>yarn.scheduler.capacity.root.adhoc.user-limit-factor</name>
      <value>4</value>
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
    queues: {root.adhoc: {guaranteed: {memory: 20480}}}
    apps: {report: {containers: 31, waiting: 0}}
