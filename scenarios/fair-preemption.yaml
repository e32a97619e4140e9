yarnlab: 1
title: A starved app takes back half of its fair share
about: >-
  One batch job fills the cluster before a query arrives at 10 s and is due 6 GB. After 10 s below half of that
  share, the query has 3 containers marked, and they die 15 s later. It never gets the other half: preemption
  reaches only as far as fairSharePreemptionThreshold, which is 0.5 by default.
charts: [cluster, queues]
pace: heartbeat
conf:
  yarn.scheduler.fair.preemption: true
allocations: |
  <allocations>
    <queue name="batch"/>
    <queue name="adhoc">
      <!-- Without a timeout a queue never preempts, even with preemption on. -->
      <fairSharePreemptionTimeout>10</fairSharePreemptionTimeout>
    </queue>
  </allocations>
nodes:
  - {count: 3, memory: 4096, vcores: 4}
apps:
  - {name: crunch, queue: batch, tasks: [{count: 12, memory: 1024, vcores: 1}]}
  - {name: query, queue: adhoc, submit: 10s, tasks: [{count: 6, memory: 1024, vcores: 1}]}
until: 50s
expect:
  - at: 17s
    queues: {root.adhoc: {fairShare: {memory: 6144}}}
    apps: {crunch: {marked: 0}}
  - {at: 25s, apps: {crunch: {marked: 3, killed: 0}}}
  - {at: 40s, apps: {crunch: {killed: 3}}}
  - {at: 50s, apps: {crunch: {containers: 9}, query: {containers: 3}}}
