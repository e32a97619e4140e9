yarnlab: 1
title: Priority as a weight on an app's share
about: >-
  In this proposal priorities 2 and 0 weigh 3 and 1, so the queue's 8 GB divide into 6 GB and 2 GB. Billing
  loses 2 containers and the backfill 6. No Hadoop release has this setting.
conf:
  yarn.scheduler.fair.preemption: true
  yarnlab.fair.priority-weight: true # a proposal, in no Hadoop release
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
    apps: {billing: {killed: 2}, backfill: {killed: 6}, query: {containers: 8}}
