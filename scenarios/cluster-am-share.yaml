yarnlab: 1
title: AMs fill the cluster and no task can start
about: >-
  Four queues each start one 2 GB AM, which is within every queue's own AM limit. Together the AMs hold all
  8 GB, so none of them ever gets a task. Switch on cluster-am-share to cap their sum.
charts: [am, apps]
pace: heartbeat
patches:
  cluster-am-share: false # a proposal that is in no Hadoop release
allocations: |
  <allocations>
    <!-- Each queue may spend its whole share on AMs. Nothing looks at their sum. -->
    <queueMaxAMShareDefault>1.0</queueMaxAMShareDefault>
    <queue name="ads"/>
    <queue name="etl"/>
    <queue name="logs"/>
    <queue name="web"/>
  </allocations>
nodes:
  - {count: 1, memory: 8192, vcores: 16}
apps:
  - name: bids
    queue: ads
    am: {memory: 2048, vcores: 1}
    tasks: [{count: 2, memory: 1024, vcores: 1, duration: 10s}]
  - name: load
    queue: etl
    am: {memory: 2048, vcores: 1}
    tasks: [{count: 2, memory: 1024, vcores: 1, duration: 10s}]
  - name: index
    queue: logs
    am: {memory: 2048, vcores: 1}
    tasks: [{count: 2, memory: 1024, vcores: 1, duration: 10s}]
  - name: clicks
    queue: web
    am: {memory: 2048, vcores: 1}
    tasks: [{count: 2, memory: 1024, vcores: 1, duration: 10s}]
until: 42s
expect:
  - at: 8s
    cluster: {amUsed: {memory: 8192}}
    apps:
      bids: {state: RUNNING, containers: 1, blockedBy: no-room}
      clicks: {state: RUNNING, containers: 1, blockedBy: no-room}
