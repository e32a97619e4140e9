yarnlab: 1
title: Preemption ignores app priorities
about: >-
  Billing matters more than the backfill beside it, but the Fair Scheduler never reads an app's priority.
  When the query claims half of the cluster, each of them loses 4 containers.
charts: [apps]
pace: heartbeat
conf:
  yarn.scheduler.fair.preemption: true
allocations: |
  <allocations>
    <queue name="jobs">
      <schedulingPolicy>fair</schedulingPolicy>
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
    apps: {billing: {containers: 8, marked: 4}, backfill: {containers: 8, marked: 4}}
  - at: 40s
    apps: {billing: {killed: 4}, backfill: {killed: 4}, query: {containers: 8}}
