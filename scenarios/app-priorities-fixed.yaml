yarnlab: 1
title: A priority policy preempts the lowest app first
about: >-
  The proposed priority policy serves a queue's highest app first and preempts its lowest first. The backfill
  loses all 8 containers and billing none. No Hadoop release has this policy.
charts: [apps]
pace: heartbeat
conf:
  yarn.scheduler.fair.preemption: true
allocations: |
  <allocations>
    <queue name="jobs">
      <schedulingPolicy>priority</schedulingPolicy> <!-- a proposal, in no Hadoop release -->
    </queue>
    <queue name="adhoc">
      <fairSharePreemptionTimeout>5</fairSharePreemptionTimeout>
      <fairSharePreemptionThreshold>1</fairSharePreemptionThreshold>
    </queue>
  </allocations>
nodes:
  - {count: 4, memory: 4096, vcores: 4}
apps:
  # The larger priority is the more important app.
  - {name: billing, queue: jobs, priority: 2, tasks: [{count: 8, memory: 1024, vcores: 1}]}
  - {name: backfill, queue: jobs, priority: 0, submit: 2s, tasks: [{count: 8, memory: 1024, vcores: 1}]}
  # The cluster is full by now.
  - {name: query, queue: adhoc, submit: 10s, tasks: [{count: 8, memory: 1024, vcores: 1}]}
until: 40s
expect:
  - at: 20s
    apps: {billing: {containers: 8, marked: 0}, backfill: {containers: 8, marked: 8}}
  - at: 40s
    apps: {billing: {killed: 0}, backfill: {killed: 8}, query: {containers: 8}}
