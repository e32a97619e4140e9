yarnlab: 1
title: Idle queues keep a share that a busy one needs
about: >-
  The teams are due three quarters of the cluster, and only search has work. But its two idle siblings keep their
  shares, so search is due just 3 GB. Preemption wins it that much, and batch goes on with three times its own share.
charts: [queues, cluster]
pace: heartbeat
patches:
  YARN-2026: false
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
    queues: {root.teams.search: {fairShare: {memory: 3072}}, root.teams.ads: {fairShare: {memory: 3072}}}
  - {at: 40s, apps: {crunch: {containers: 9, killed: 3}, index: {containers: 3}}}
