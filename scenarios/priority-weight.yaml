yarnlab: 1
title: Priority as a weight on an app's share
about: >-
  In this proposal priorities 2 and 0 weigh 3 and 1, so the queue's 8 GB divide into 6 GB and 2 GB. Billing
  loses 2 containers and the backfill 6. No Hadoop release has this setting.
charts: [apps]
pace: heartbeat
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
    apps: {billing: {containers: 8, marked: 2}, backfill: {containers: 8, marked: 6}}
  - at: 40s
    apps: {billing: {killed: 2}, backfill: {killed: 6}, query: {containers: 8}}
