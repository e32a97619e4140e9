yarnlab: 1
title: A small queue keeps what nobody else wants
about: >-
  With YARN-11073, a resource of which the queues in need are guaranteed none is offered to them equally.
  The ideal share of root.low now covers all that it uses, and hive loses nothing.
charts: [apps, queues]
hadoop: 3.3.6
patches:
  YARN-11073: true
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
    queues: {root.low: {guaranteed: {vcores: 0}, ideal: {vcores: 21}, used: {vcores: 21}}}
    apps: {hive: {marked: 0, killed: 0}}
  - {at: 60s, apps: {hive: {killed: 0}}}
