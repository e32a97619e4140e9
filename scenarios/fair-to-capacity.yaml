yarnlab: 1
title: Rehearse a move from Fair to Capacity
about: >-
  Under the Fair Scheduler, maxResources keeps an analyst's job to half the cluster, and the loads start at once.
  Hadoop's converter, fs2cs, carries the weights over but not that cap. Compare with the converted queues to see the
  same jobs under the Capacity Scheduler.
charts: [cluster, queues]
pace: heartbeat
allocations: |
  <allocations>
    <queue name="etl">
      <weight>3</weight>
    </queue>
    <queue name="adhoc">
      <maxResources>16384 mb, 16 vcores</maxResources>
    </queue>
  </allocations>
nodes:
  - {count: 4, memory: 8192, vcores: 8}
apps:
  - {name: explore, queue: adhoc, user: ana, am: {memory: 1024}, tasks: [{count: 31, memory: 1024, duration: 40s}]}
  - {name: load, count: 3, queue: etl, user: etl, submit: 10s, am: {memory: 1024}, tasks: [{count: 2, memory: 2048, duration: 12s}]}
until: 66s
expect:
  - {at: 12s, apps: {explore: {containers: 16, blockedBy: queue-max}, load-1: {state: RUNNING}}}
  - root.etl.waitMs.max < 3s
