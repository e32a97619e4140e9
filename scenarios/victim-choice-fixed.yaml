yarnlab: 1
title: The queue that is most over its share pays first
about: >-
  etl is 3 GB over its share and reports 1 GB, when the query claims 4 GB. The older preemption now asks each queue's
  policy who is most over, container by container, so all three queues end at their share.
charts: [queues, cluster]
pace: heartbeat
patches:
  YARN-4752: false
  YARN-596: true
conf:
  yarn.scheduler.fair.preemption: true
allocations: |
  <allocations>
    <queue name="etl"/>
    <queue name="reports"/>
    <queue name="adhoc">
      <fairSharePreemptionTimeout>3</fairSharePreemptionTimeout>
    </queue>
  </allocations>
nodes:
  - {count: 3, memory: 4096, vcores: 4}
apps:
  - {name: load, queue: etl, tasks: [{count: 7, memory: 1024, vcores: 1}]}
  - {name: summary, queue: reports, submit: 2s, tasks: [{count: 5, memory: 1024, vcores: 1}]}
  # The cluster is full by now. Each of the three queues is due 4 GB.
  - {name: query, queue: adhoc, submit: 10s, tasks: [{count: 4, memory: 1024, vcores: 1}]}
until: 45s
expect:
  - {at: 25s, apps: {load: {marked: 3}, summary: {marked: 1}}}
  - {at: 45s, apps: {load: {containers: 4}, summary: {containers: 4}, query: {containers: 4}}}
