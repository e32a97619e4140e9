yarnlab: 1
title: A small queue is preempted on an idle cluster
about: >-
  hive is the only app, and uses less than half of the cluster, yet Hadoop 3.3.6 kills its tasks again and again.
  Its queue's guarantee rounds down to no vcores, so the policy offers it none of those that are spare.
charts: [apps, queues]
hadoop: 3.3.6
pace: heartbeat
conf:
  yarn.resourcemanager.scheduler.monitor.enable: true
capacityScheduler: |
  <configuration>
    <property>
      <name>yarn.scheduler.capacity.resource-calculator</name>
      <value>org.apache.hadoop.yarn.util.resource.DominantResourceCalculator</value>
    </property>
    <property>
      <name>yarn.scheduler.capacity.root.queues</name>
      <value>low,mid,high</value>
    </property>
    <!-- 1% of 48 vcores rounds down to none. -->
    <property>
      <name>yarn.scheduler.capacity.root.low.capacity</name>
      <value>1</value>
    </property>
    <property>
      <name>yarn.scheduler.capacity.root.low.user-limit-factor</name>
      <value>100</value>
    </property>
    <property>
      <name>yarn.scheduler.capacity.root.mid.capacity</name>
      <value>19</value>
    </property>
    <property>
      <name>yarn.scheduler.capacity.root.high.capacity</name>
      <value>80</value>
    </property>
  </configuration>
nodes:
  - {count: 6, memory: 28672, vcores: 8}
apps:
  - name: hive
    queue: low
    am: {memory: 1024, vcores: 1}
    tasks: [{count: 20, memory: 2048, vcores: 1}]
until: 60s
expect:
  - at: 27s
    queues: {root.low: {guaranteed: {vcores: 0}, ideal: {vcores: 0}, used: {vcores: 21}}}
    apps: {hive: {marked: 4, killed: 1}}
  - {at: 60s, apps: {hive: {killed: 3}}}
