yarnlab: 1
title: A priority policy preempts the lowest app first
about: >-
  The proposed priority policy serves a queue's highest app first and preempts its lowest first. The backfill
  loses all 8 containers and billing none. No Hadoop release has this policy.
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
  - {count: 1, memory: 16384, vcores: 16}
apps:
  # The larger priority is the more important app.
  - {name: billing, queue: jobs, priority: 2, tasks: [{count: 8, memory: 1024, vcores: 1}]}
  - {name: backfill, queue: jobs, priority: 0, tasks: [{count: 8, memory: 1024, vcores: 1}]}
  - {name: query, queue: adhoc, submit: 5s, tasks: [{count: 8, memory: 1024, vcores: 1}]}
until: 30s
expect:
  - at: 30s
    apps: {billing: {killed: 0}, backfill: {killed: 8}, query: {containers: 8}}
