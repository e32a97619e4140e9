yarnlab: 1
title: Preemption ignores app priorities
about: >-
  Billing matters more than the backfill beside it, but the Fair Scheduler never reads an app's priority.
  When the query claims half of the cluster, each of them loses 4 containers.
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
  - {count: 1, memory: 16384, vcores: 16}
apps:
  # The larger priority is the more important app.
  - {name: billing, queue: jobs, priority: 2, tasks: [{count: 8, memory: 1024, vcores: 1}]}
  - {name: backfill, queue: jobs, priority: 0, tasks: [{count: 8, memory: 1024, vcores: 1}]}
  - {name: query, queue: adhoc, submit: 5s, tasks: [{count: 8, memory: 1024, vcores: 1}]}
until: 30s
expect:
  - at: 30s
    apps: {billing: {killed: 4}, backfill: {killed: 4}, query: {containers: 8}}
