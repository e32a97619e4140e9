yarnlab: 1
title: The older top-down preemption
about: >-
  Before YARN-4752, preemption walked down to the queue furthest over its share and let that queue's policy
  name the victim. Under fair that is the largest app, so billing loses 2 containers despite its priority.
charts: [apps]
pace: heartbeat
patches:
  YARN-4752: false # the older preemption, which walks down the queue tree
conf:
  yarn.scheduler.fair.preemption: true
  yarnlab.fair.victim-scope: policy # the default, and Hadoop's own behaviour
allocations: |
  <allocations>
    <queue name="etl"/>
    <queue name="ml"/>
    <queue name="adhoc">
      <fairSharePreemptionTimeout>2</fairSharePreemptionTimeout>
    </queue>
  </allocations>
nodes:
  - {count: 4, memory: 6144, vcores: 6}
apps:
  # Each queue is due 8 GB once the query arrives. etl holds 14 GB and ml 10 GB.
  - {name: billing, queue: etl, priority: 8, tasks: [{count: 9, memory: 1024, vcores: 1}]}
  - {name: export, queue: etl, priority: 3, tasks: [{count: 5, memory: 1024, vcores: 1}]}
  - {name: train, queue: ml, priority: 5, tasks: [{count: 4, memory: 1024, vcores: 1}]}
  - {name: sandbox, queue: ml, priority: 1, tasks: [{count: 6, memory: 1024, vcores: 1}]}
  - {name: query, queue: adhoc, submit: 10s, tasks: [{count: 2, memory: 1024, vcores: 1}]}
until: 40s
expect:
  - {at: 20s, apps: {billing: {marked: 2}}}
  - at: 40s
    apps: {billing: {killed: 2}, export: {killed: 0}, sandbox: {killed: 0}, query: {containers: 2}}
