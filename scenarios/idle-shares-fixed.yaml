yarnlab: 1
title: Only queues with work have a fair share
about: >-
  The teams are due three quarters of the cluster, and only search has work. Its idle siblings now have no fair share,
  so search is due all 9 GB of its parent's, and preemption wins them from batch.
charts: [queues, cluster]
pace: heartbeat
patches:
  YARN-2026: true
conf:
  yarn.scheduler.fair.preemption: true
allocations: |
  <allocations>
    <queue name="batch"/>
    <queue name="teams">
      <weight>3</weight>
      <fairSharePreemptionTimeout>5</fairSharePreemptionTimeout>
      <fairSharePreemptionThreshold>1</fairSharePreemptionThreshold>
      <queue name="ads"/>
      <queue name="maps"/>
      <queue name="search"/>
    </queue>
  </allocations>
nodes:
  - {count: 3, memory: 4096, vcores: 4}
apps:
  - {name: crunch, queue: root.batch, tasks: [{count: 12, memory: 1024, vcores: 1}]}
  # The cluster is full by now, and the other two teams have nothing to run.
  - {name: index, queue: root.teams.search, submit: 10s, tasks: [{count: 12, memory: 1024, vcores: 1}]}
until: 40s
expect:
  - at: 20s
    queues: {root.teams.search: {fairShare: {memory: 9216}}, root.teams.ads: {fairShare: {memory: 0}}}
  - {at: 40s, apps: {crunch: {containers: 3, killed: 9}, index: {containers: 9}}}
