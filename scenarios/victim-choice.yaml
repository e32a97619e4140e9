yarnlab: 1
title: Preemption takes a queue far below its fair share
about: >-
  etl is 3 GB over its share and reports 1 GB, when the query claims 4 GB. The older preemption lists the containers of
  both by request priority and then newest app first, so reports loses 4 of its 5 containers, and etl none.
charts: [queues, cluster]
pace: heartbeat
patches:
  YARN-4752: false
  YARN-596: false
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
  - {at: 25s, apps: {load: {marked: 0}, summary: {marked: 4}}}
  - {at: 45s, apps: {load: {containers: 7, killed: 0}, summary: {killed: 4}}}
